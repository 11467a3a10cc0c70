package priority

import (
	"context"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// Three callers arrive 10ms apart at a queue with one slot, and each works for 100ms.
// The last is the most urgent, so it overtakes the second but does not interrupt the first.
// The clock inside synctest.Test is virtual, so the test takes no real time.
func TestUrgentCallerGoesNext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q, err := New(1)
		if err != nil {
			t.Fatalf("New(1): %v", err)
		}

		begin := time.Now()
		priorities := []int{0, 1, 5}
		starts := make([]time.Duration, len(priorities))
		var wg sync.WaitGroup
		for i, priority := range priorities {
			wg.Go(func() {
				err := q.Do(t.Context(), priority, func(context.Context) error {
					starts[i] = time.Since(begin).Round(time.Millisecond)
					time.Sleep(100 * time.Millisecond)
					return nil
				})
				if err != nil {
					t.Errorf("priority %d: %v", priority, err)
				}
			})
			time.Sleep(10 * time.Millisecond)
		}
		wg.Wait()

		want := []time.Duration{0, 200 * time.Millisecond, 100 * time.Millisecond}
		if !slices.Equal(starts, want) {
			t.Errorf("priorities %v started at %v, want %v", priorities, starts, want)
		}
	})
}
