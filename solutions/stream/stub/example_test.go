package stream

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestKeepsInputOrder(t *testing.T) {
	// Time is virtual inside synctest.Test, so the timeout below costs nothing.
	synctest.Test(t, func(t *testing.T) {
		lastEnded := make(chan struct{})
		square := func(_ context.Context, n int) (int, error) {
			if n == 3 {
				defer close(lastEnded)
				return n * n, nil
			}
			// The first two items end after the last one.
			select {
			case <-lastEnded:
				return n * n, nil
			case <-time.After(time.Minute):
				return 0, errors.New("the three items did not run together, though the limit is 3")
			}
		}

		var got []int
		for value, err := range Map(t.Context(), slices.Values([]int{1, 2, 3}), 3, square) {
			if err != nil {
				t.Errorf("Map yielded an error: %v", err)
			}
			got = append(got, value)
		}
		if want := []int{1, 4, 9}; !slices.Equal(got, want) {
			t.Errorf("results are %v, want %v", got, want)
		}
	})
}

// With a limit of 2, the third item starts once the first is delivered, though the second is still running.
func TestSlowItemHoldsUpNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		thirdStarted := make(chan struct{})
		lookUp := func(_ context.Context, n int) (int, error) {
			switch n {
			case 2:
				select {
				case <-thirdStarted:
				case <-time.After(time.Minute):
					return 0, errors.New("the third item waited for the second, though there was room")
				}
			case 3:
				close(thirdStarted)
			}
			return n, nil
		}

		for _, err := range Map(t.Context(), slices.Values([]int{1, 2, 3}), 2, lookUp) {
			if err != nil {
				t.Errorf("Map yielded an error: %v", err)
			}
		}
	})
}

// The source is long, and the consumer is slower than the calls.
// This test is on the real clock, and asks nothing that a slow machine could fail.
func TestKeepsItsBounds(t *testing.T) {
	const limit = 2
	const mostAhead = 2*limit + 4
	var pulled, running atomic.Int32
	source := func(yield func(int) bool) {
		for n := range 100 {
			pulled.Add(1)
			if !yield(n) {
				return
			}
		}
	}
	lookUp := func(_ context.Context, n int) (int, error) {
		defer running.Add(-1)
		if calls := running.Add(1); calls > limit {
			t.Errorf("%d calls ran at once, though the limit is %d", calls, limit)
		}
		time.Sleep(2 * time.Millisecond)
		return n, nil
	}

	for range Map(t.Context(), source, limit, lookUp) {
		time.Sleep(50 * time.Millisecond)
		if ahead := pulled.Load() - 1; ahead > mostAhead {
			t.Errorf("%d items are pulled but undelivered, want at most %d", ahead, mostAhead)
		}
		break
	}
}
