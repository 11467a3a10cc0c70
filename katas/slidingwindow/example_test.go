package slidingwindow

import (
	"context"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// Time is virtual inside synctest.Test, so the waits cost nothing.
func TestTwoCallsInAnySecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limiter, err := New(2, time.Second)
		if err != nil {
			t.Fatalf("New(2, time.Second): %v", err)
		}
		admittedSoon := func() bool {
			ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
			defer cancel()
			return limiter.Wait(ctx) == nil
		}

		for call := 1; call <= 2; call++ {
			if !admittedSoon() {
				t.Fatalf("call %d was not admitted, though the window had room", call)
			}
		}
		if admittedSoon() {
			t.Fatal("call 3 was admitted within 100ms, want a wait of 1s")
		}
		time.Sleep(2 * time.Second)
		if !admittedSoon() {
			t.Fatal("a call after a quiet window was not admitted")
		}
	})
}

// Calls come at 0, 600ms and 1.2s. The last two share a second, so there is no room for another until 1.6s.
func TestWindowSlides(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limiter, err := New(2, time.Second)
		if err != nil {
			t.Fatalf("New: %v", err)
		}

		for call := 1; call <= 3; call++ {
			if call > 1 {
				time.Sleep(600 * time.Millisecond)
			}
			begin := time.Now()
			err := limiter.Wait(t.Context())
			if took := time.Since(begin).Round(time.Millisecond); err != nil || took != 0 {
				t.Fatalf("call %d returned %v after %v, want nil at once", call, err, took)
			}
		}

		ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
		defer cancel()
		if limiter.Wait(ctx) == nil {
			t.Error("call 4 was admitted within 300ms, want a wait of 400ms")
		}
	})
}

// Five callers arrive together, and only two may go in any 50ms.
// This test is on the real clock, and asks nothing that a slow machine could fail.
func TestCallersWaitForRoom(t *testing.T) {
	limiter, err := New(2, 50*time.Millisecond)
	if err != nil {
		t.Fatalf("New: %v", err)
	}

	begin := time.Now()
	var wg sync.WaitGroup
	for i := range 5 {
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
