package semaphore

import (
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// Callers arrive 10ms apart at a semaphore of size 3, and each holds its units for 100ms.
// The clock inside synctest.Test is virtual, so the test takes no real time.
func TestCallersAreGrantedInOrder(t *testing.T) {
	const ms = time.Millisecond
	synctest.Test(t, func(t *testing.T) {
		s, err := New(3)
		if err != nil {
			t.Fatalf("New(3): %v", err)
		}

		begin := time.Now()
		requests := []int64{2, 3, 1, 1}
		grants := make([]time.Duration, len(requests))
		var wg sync.WaitGroup
		for i, n := range requests {
			wg.Go(func() {
				if err := s.Acquire(t.Context(), n); err != nil {
					t.Errorf("caller %d: Acquire(%d): %v", i, n, err)
					return
				}
				grants[i] = time.Since(begin).Round(ms)
				time.Sleep(100 * ms)
				s.Release(n)
			})
			time.Sleep(10 * ms)
		}
		wg.Wait()

		// The small requests wait behind the large one, and are then granted together.
		if want := []time.Duration{0, 100 * ms, 200 * ms, 200 * ms}; !slices.Equal(grants, want) {
			t.Errorf("requests for %v were granted at %v, want %v", requests, grants, want)
		}
	})
}

func TestTryAcquireTakesOnlyWhatIsFree(t *testing.T) {
	s, err := New(3)
	if err != nil {
		t.Fatalf("New(3): %v", err)
	}
	got := []bool{s.TryAcquire(2), s.TryAcquire(2), s.TryAcquire(1)}
	if want := []bool{true, false, true}; !slices.Equal(got, want) {
		t.Errorf("TryAcquire of 2, 2 and 1 gave %v, want %v", got, want)
	}
}
