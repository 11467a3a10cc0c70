package queue

import (
	"context"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// Three callers arrive 10ms apart at a queue with one slot, and each works for 100ms.
// The clock inside synctest.Test is virtual, so the test takes no real time.
func TestCallersTakeTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q, err := New(1)
		if err != nil {
			t.Fatalf("New(1): %v", err)
		}

		begin := time.Now()
		starts := make([]time.Duration, 3)
		var wg sync.WaitGroup
		for i := range starts {
			wg.Go(func() {
				err := q.Do(t.Context(), func(context.Context) error {
					starts[i] = time.Since(begin).Round(time.Millisecond)
					time.Sleep(100 * time.Millisecond)
					return nil
				})
				if err != nil {
					t.Errorf("caller %d: %v", i, err)
				}
			})
			time.Sleep(10 * time.Millisecond)
		}
		wg.Wait()

		want := []time.Duration{0, 100 * time.Millisecond, 200 * time.Millisecond}
		if !slices.Equal(starts, want) {
			t.Errorf("the callers started at %v, want %v", starts, want)
		}
	})
}
