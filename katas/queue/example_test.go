package queue

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// Four callers arrive 10ms apart at a queue with two slots, and each works for 100ms.
// The clock inside synctest.Test is virtual, so the test takes no real time.
func TestCallersTakeTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q, err := New(2)
		if err != nil {
			t.Fatalf("New(2): %v", err)
		}

		begin := time.Now()
		starts := make([]time.Duration, 4)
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

		want := []time.Duration{0, 10 * time.Millisecond, 100 * time.Millisecond, 110 * time.Millisecond}
		if !slices.Equal(starts, want) {
			t.Errorf("the callers started at %v, want %v", starts, want)
		}
	})
}

// The only slot is busy for a second. A waiter gives up after 50ms, and a later caller still gets the slot.
func TestCancelledWaiterLeaves(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q, err := New(1)
		if err != nil {
			t.Fatalf("New: %v", err)
		}

		var wg sync.WaitGroup
		defer wg.Wait()
		wg.Go(func() {
			_ = q.Do(t.Context(), func(context.Context) error {
				time.Sleep(time.Second)
				return nil
			})
		})
		time.Sleep(10 * time.Millisecond)

		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(50*time.Millisecond, cancel)
		begin := time.Now()
		err = q.Do(ctx, func(context.Context) error {
			t.Error("the cancelled caller's fn ran")
			return nil
		})
		took := time.Since(begin).Round(time.Millisecond)
		if !errors.Is(err, context.Canceled) || took != 50*time.Millisecond {
			t.Errorf("Do returned %v after %v, want context.Canceled after 50ms", err, took)
		}

		errQuery := errors.New("query failed")
		err = q.Do(t.Context(), func(context.Context) error { return errQuery })
		if !errors.Is(err, errQuery) {
			t.Errorf("the later call returned %v, want its fn's error", err)
		}
	})
}
