package settled

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestFailureStopsNothing(t *testing.T) {
	// synctest.Test fails at once on a deadlock, or on a goroutine left blocked.
	synctest.Test(t, func(t *testing.T) {
		errDead := errors.New("dead link")
		task := func(value string, err error) Task[string] {
			return func(context.Context) (string, error) { return value, err }
		}
		tasks := []Task[string]{task("a", nil), task("", errDead), task("c", nil)}

		var counts []int
		got, err := Run(t.Context(), tasks, 2, func(done, _ int) { counts = append(counts, done) })
		if err != nil || len(got) != 3 {
			t.Fatalf("Run gave %v and error %v, want 3 results and no error", got, err)
		}
		if got[0] != (Result[string]{Value: "a"}) || got[2] != (Result[string]{Value: "c"}) {
			t.Errorf("results are %v, want a first and c last", got)
		}
		if !errors.Is(got[1].Err, errDead) {
			t.Errorf("the second error is %v, want %v", got[1].Err, errDead)
		}
		if want := []int{1, 2, 3}; !slices.Equal(counts, want) {
			t.Errorf("progress counted %v, want %v", counts, want)
		}
	})
}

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

		got, err := Run(t.Context(), tasks, 2, nil)
		want := []Result[int]{{Value: 1}, {Value: 4}, {Value: 9}, {Value: 16}}
		if err != nil || !slices.Equal(got, want) {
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

	if _, err := Run(t.Context(), []Task[int]{task, task, task, task}, 2, nil); err != nil {
		t.Errorf("Run failed: %v", err)
	}
}
