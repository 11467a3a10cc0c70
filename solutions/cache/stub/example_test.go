package cache

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// Three callers share one load, a later one gets a hit, and after the ttl it loads again.
// The clock inside synctest.Test is virtual, so the test takes no real time.
func TestLoadsOnceUntilExpiry(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var loads atomic.Int32
		version := func(context.Context, string) (int32, error) {
			time.Sleep(100 * time.Millisecond)
			return loads.Add(1), nil
		}
		c, err := New(version, time.Minute)
		if err != nil {
			t.Fatalf("New: %v", err)
		}
		expect := func(when string, want int32) {
			if got, err := c.Get(t.Context(), "config"); got != want || err != nil {
				t.Errorf("%s: Get = %d, %v; want %d, nil", when, got, err, want)
			}
		}

		var wg sync.WaitGroup
		for range 3 {
			wg.Go(func() { expect("at the start", 1) })
		}
		wg.Wait()

		time.Sleep(30 * time.Second)
		expect("after 30s", 1)

		time.Sleep(time.Minute)
		expect("after 90s", 2)
	})
}

// The caller who started a load gives up after 50ms. One who joined it still gets its value.
func TestCancelledCallerHurtsNobodyElse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var loads atomic.Int32
		slow := func(ctx context.Context, _ string) (int32, error) {
			n := loads.Add(1)
			select {
			case <-time.After(time.Second):
				return n, nil
			case <-ctx.Done():
				return 0, ctx.Err()
			}
		}
		c, err := New(slow, time.Minute)
		if err != nil {
			t.Fatalf("New: %v", err)
		}

		var wg sync.WaitGroup
		defer wg.Wait()
		wg.Go(func() {
			time.Sleep(10 * time.Millisecond)
			if got, err := c.Get(t.Context(), "config"); got != 1 || err != nil {
				t.Errorf("the second caller got %d, %v; want 1, nil", got, err)
			}
		})

		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(50*time.Millisecond, cancel)
		begin := time.Now()
		_, err = c.Get(ctx, "config")
		took := time.Since(begin).Round(time.Millisecond)
		if !errors.Is(err, context.Canceled) || took != 50*time.Millisecond {
			t.Errorf("the first caller got %v after %v, want context.Canceled after 50ms", err, took)
		}
	})
}
