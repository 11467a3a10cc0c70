package cache

import (
	"context"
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
