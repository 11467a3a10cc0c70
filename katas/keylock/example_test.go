package keylock

import (
	"context"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// Three callers arrive 10ms apart, and each works for 100ms. Only the first two share a key.
// The clock inside synctest.Test is virtual, so the test takes no real time. That clock stands
// still while a goroutine waits for a sync.Mutex, so if this hangs, one is held while fn runs.
func TestOnlyCallsThatShareAKeyTakeTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const ms = time.Millisecond
		locks, begin := New(), time.Now()
		calls := [][]string{{"cash", "rent"}, {"savings", "cash"}, {"tax"}}
		starts := make([]time.Duration, len(calls))
		var wg sync.WaitGroup
		for i, keys := range calls {
			wg.Go(func() {
				err := locks.Do(t.Context(), keys, func(context.Context) error {
					starts[i] = time.Since(begin).Round(ms)
					time.Sleep(100 * ms)
					return nil
				})
				if err != nil {
					t.Errorf("caller %d: %v", i, err)
				}
			})
			time.Sleep(10 * ms)
		}
		wg.Wait()

		if want := []time.Duration{0, 100 * ms, 20 * ms}; !slices.Equal(starts, want) {
			t.Errorf("the callers started at %v, want %v", starts, want)
		}
		if want := []string{"savings", "cash"}; !slices.Equal(calls[1], want) {
			t.Errorf("Do changed its caller's keys from %q to %q", want, calls[1])
		}
	})
}
