package pool

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// Four tasks share two slots. The first to start ends only when the other three have used the second slot.
func TestSlowTaskHoldsUpNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var started, ended atomic.Int32
		othersEnded := make(chan struct{})
		var tasks []Task[int]
		for n := 1; n <= 4; n++ {
			tasks = append(tasks, func(context.Context) (int, error) {
				if started.Add(1) == 1 {
					select {
					case <-othersEnded:
					case <-time.After(time.Minute): // Time is virtual inside synctest.Test, so this costs nothing.
						t.Error("tasks waited for a slow one, though a slot was free")
					}
				} else if ended.Add(1) == 3 {
					close(othersEnded)
				}
				return n * n, nil
			})
		}

		got, err := Run(t.Context(), tasks, 2)
		if want := []int{1, 4, 9, 16}; err != nil || !slices.Equal(got, want) {
			t.Errorf("Run gave %v and error %v, want %v and no error", got, err, want)
		}
	})
}

// This test is on the real clock, and asks nothing that a slow machine could fail.
func TestRunsAtMostTwoAtATime(t *testing.T) {
	var running atomic.Int32
	task := func(context.Context) (int, error) {
		defer running.Add(-1)
		if n := running.Add(1); n > 2 {
			t.Errorf("%d tasks ran at once, though the limit is 2", n)
		}
		time.Sleep(20 * time.Millisecond)
		return 0, nil
	}

	if _, err := Run(t.Context(), []Task[int]{task, task, task, task}, 2); err != nil {
		t.Errorf("Run failed: %v", err)
	}
}

// Of the first two tasks to start, one runs until it is cancelled, and the other fails.
func TestFirstErrorStopsTheRest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		errUpload := errors.New("upload failed")
		var started atomic.Int32
		task := func(ctx context.Context) (int, error) {
			if started.Add(1) == 2 {
				return 0, errUpload
			}
			select {
			case <-ctx.Done():
				return 0, ctx.Err()
			case <-time.After(time.Minute):
				t.Error("a task ran for a minute, and was not cancelled")
				return 0, nil
			}
		}

		if _, err := Run(t.Context(), []Task[int]{task, task, task, task}, 2); !errors.Is(err, errUpload) {
			t.Errorf("Run returned %v, want %v", err, errUpload)
		}
		if n := started.Load(); n != 2 {
			t.Errorf("%d tasks started, want 2", n)
		}
	})
}
