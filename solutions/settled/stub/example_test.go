package settled

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"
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
