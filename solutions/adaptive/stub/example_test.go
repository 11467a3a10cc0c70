package adaptive

import (
	"context"
	"errors"
	"math"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// Time is virtual inside synctest.Test, so the waits cost nothing.
func TestThrottleHalvesTheRate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limiter, err := New(Config{Initial: 4, Min: 1, Max: 8})
		if err != nil {
			t.Fatalf("New: %v", err)
		}

		throttle := func(context.Context) error { return ErrThrottled }
		if err := limiter.Do(t.Context(), throttle); !errors.Is(err, ErrThrottled) {
			t.Fatalf("the first call returned %v, want ErrThrottled", err)
		}
		if got := limiter.Rate(); math.Abs(got-2) > 2e-9 {
			t.Errorf("Rate() after a throttle = %v, want 2", got)
		}

		ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		defer cancel()
		succeed := func(context.Context) error { return nil }
		if limiter.Do(ctx, succeed) == nil {
			t.Error("the second call succeeded within 100ms, want it to wait longer")
		}
	})
}

// Three callers arrive together, and must go 50ms apart.
// This test is on the real clock, and asks nothing that a slow machine could fail.
func TestCallersWhoArriveTogetherAreSpaced(t *testing.T) {
	limiter, err := New(Config{Initial: 20, Min: 1, Max: 40})
	if err != nil {
		t.Fatalf("New: %v", err)
	}

	succeed := func(context.Context) error { return nil }
	begin := time.Now()
	var wg sync.WaitGroup
	for i := range 3 {
		wg.Go(func() {
			if err := limiter.Do(t.Context(), succeed); err != nil {
				t.Errorf("caller %d: %v", i, err)
			}
		})
	}
	wg.Wait()

	if took := time.Since(begin).Round(time.Millisecond); took < 100*time.Millisecond {
		t.Errorf("all the callers were through after %v, want at least 100ms", took)
	}
}

func TestTenSuccessesRaiseTheRate(t *testing.T) {
	limiter, err := New(Config{Initial: 1000, Min: 1, Max: 2000})
	if err != nil {
		t.Fatalf("New: %v", err)
	}

	for call := 1; call <= 10; call++ {
		if err := limiter.Do(t.Context(), func(context.Context) error { return nil }); err != nil {
			t.Fatalf("call %d: %v", call, err)
		}
	}
	if got := limiter.Rate(); math.Abs(got/1100-1) > 1e-9 {
		t.Errorf("Rate() after ten successes = %v, want 1100", got)
	}
}
