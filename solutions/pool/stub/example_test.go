package pool

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestRunsTwoAtATime(t *testing.T) {
	// Time is virtual inside synctest.Test, so the timeout below costs nothing.
	synctest.Test(t, func(t *testing.T) {
		meet := make(chan struct{})
		var tasks []Task[int]
		for n := 1; n <= 4; n++ {
			tasks = append(tasks, func(context.Context) (int, error) {
				// A task can end only while another is running too.
				select {
				case meet <- struct{}{}:
				case <-meet:
				case <-time.After(time.Minute):
					return 0, fmt.Errorf("task %d ran alone, though the limit is 2", n)
				}
				return n * n, nil
			})
		}

		got, err := Run(t.Context(), tasks, 2)
		if err != nil {
			t.Fatalf("Run failed: %v", err)
		}
		if want := []int{1, 4, 9, 16}; !slices.Equal(got, want) {
			t.Errorf("results are %v, want %v", got, want)
		}
	})
}
