package ratelimit

import (
	"context"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// Time is virtual inside synctest.Test, so the waits cost nothing.
func TestSecondCallMustWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limiter, err := New(4) // one call every 250ms
		if err != nil {
			t.Fatalf("New(4): %v", err)
		}
		admittedSoon := func() bool {
			ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
			defer cancel()
			return limiter.Wait(ctx) == nil
		}

		if !admittedSoon() {
			t.Fatal("the first call was not admitted")
		}
		if admittedSoon() {
			t.Fatal("the second call was admitted within 100ms, want a wait of 250ms")
		}
		time.Sleep(time.Second)
		if !admittedSoon() {
			t.Fatal("a call after a quiet second was not admitted")
		}
	})
}

// Three callers arrive together, and must go 50ms apart.
// This test is on the real clock, and asks nothing that a slow machine could fail.
func TestCallersWhoArriveTogetherAreSpaced(t *testing.T) {
	limiter, err := New(20)
	if err != nil {
		t.Fatalf("New: %v", err)
	}

	begin := time.Now()
	var wg sync.WaitGroup
	for i := range 3 {
		wg.Go(func() {
			if err := limiter.Wait(t.Context()); err != nil {
				t.Errorf("caller %d: %v", i, err)
			}
		})
	}
	wg.Wait()

	if took := time.Since(begin).Round(time.Millisecond); took < 100*time.Millisecond {
		t.Errorf("all the callers were through after %v, want at least 100ms", took)
	}
}
