package stream

import (
	"context"
	"errors"
	"slices"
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
