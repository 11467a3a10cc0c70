package adaptive

import (
	"context"
	"errors"
	"math"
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
