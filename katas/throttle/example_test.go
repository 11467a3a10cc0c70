package throttle

import (
	"context"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// Three callers arrive together at a queue with two slots and ten starts a second, and each
// works for 500ms. The rate holds back the second start, and the slots hold back the third.
// The clock inside synctest.Test is virtual, so the test takes no real time.
func TestKeepsBothLimits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q, err := New(2, 10)
		if err != nil {
			t.Fatalf("New(2, 10): %v", err)
		}

		begin := time.Now()
		starts := make([]time.Duration, 3)
		var wg sync.WaitGroup
		for i := range starts {
			wg.Go(func() {
				err := q.Do(t.Context(), func(context.Context) error {
					starts[i] = time.Since(begin).Round(time.Millisecond)
					time.Sleep(500 * time.Millisecond)
					return nil
				})
				if err != nil {
					t.Errorf("caller %d: %v", i, err)
				}
			})
		}
		wg.Wait()

		slices.Sort(starts)
		want := []time.Duration{0, 100 * time.Millisecond, 500 * time.Millisecond}
		if !slices.Equal(starts, want) {
			t.Errorf("the callers started at %v, want %v", starts, want)
		}
	})
}

// The first two calls both end at 500ms. The two that waited for their slots must still start 100ms apart.
func TestSlotsFreedTogetherAreStillSpaced(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q, err := New(2, 10)
		if err != nil {
			t.Fatalf("New: %v", err)
		}

		begin := time.Now()
		starts := make([]time.Duration, 4)
		var wg sync.WaitGroup
		for i := range starts {
			wg.Go(func() {
				err := q.Do(t.Context(), func(context.Context) error {
					starts[i] = time.Since(begin).Round(time.Millisecond)
					time.Sleep(500*time.Millisecond - time.Since(begin))
					return nil
				})
				if err != nil {
					t.Errorf("caller %d: %v", i, err)
				}
			})
		}
		wg.Wait()

		slices.Sort(starts)
		const ms = time.Millisecond
		if want := []time.Duration{0, 100 * ms, 500 * ms, 600 * ms}; !slices.Equal(starts, want) {
			t.Errorf("the callers started at %v, want %v", starts, want)
		}
	})
}
