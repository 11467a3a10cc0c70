// Package tasks is the scenarios of the katas in which one call runs many tasks under a limit.
// The tasks are the actors.
package tasks

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"time"

	"example.com/inflight/grader/kit"
)

const ms = time.Millisecond

// As a script's error, each of these stands for one of that kind which no other task has.
var (
	ErrWrapsEOF = errors.New("a wrapped io.EOF")
	ErrList     = errors.New("an error of a slice type")
)

// Run plays a task's script.
func Run(ctx context.Context, r *kit.Run, id int, script kit.Script) error {
	return RunNoted(ctx, r, id, "", script)
}

// RunNoted is Run with a note for the task's lane.
func RunNoted(ctx context.Context, r *kit.Run, id int, note string, script kit.Script) error {
	label := kit.Label(id)
	switch script.Err {
	case ErrWrapsEOF:
		script.Err = fmt.Errorf("%s: %w", label, io.EOF)
	case ErrList:
		script.Err = errorList{errors.New(label + " failed")}
	}
	return r.Callback(ctx, kit.Lane{ID: id, Label: label, Note: note}, script)
}

// errorList is an error on which == and use as a map key panic, as they do on scanner.ErrorList.
type errorList []error

func (l errorList) Error() string   { return l[0].Error() }
func (l errorList) Unwrap() []error { return l }

func (l errorList) Is(target error) bool {
	other, ok := target.(errorList)
	return ok && slices.Equal(l, other)
}

// Labels names n tasks.
func Labels(n int) []string {
	labels := make([]string, n)
	for i := range labels {
		labels[i] = kit.Label(i)
	}
	return labels
}

// Lasting makes tasks that succeed after so many milliseconds.
func Lasting[A any](milliseconds ...int) []kit.Actor[A] {
	all := make([]kit.Actor[A], len(milliseconds))
	for i, n := range milliseconds {
		all[i].Script.Takes = time.Duration(n) * ms
	}
	return all
}

// Random makes a small call. Its times are mostly on a coarse grid, so that many tie.
func Random[A any](dice *rand.Rand) (limit kit.Limit, cancel kit.Cancel, all []kit.Actor[A]) {
	failOneIn := kit.Pick(dice, 1000, 1000, 6, 2)
	for range 1 + dice.IntN(7) {
		reaction := kit.Pick(dice, kit.ReturnCtxErr, kit.ReturnCtxErr, kit.ReturnNil, kit.ReturnOwnErr, kit.Ignore)
		task := kit.At[A](0).Runs(kit.Pick(dice, 0, 10*ms, 10*ms, 10*ms, 20*ms, 30*ms, 13370*time.Microsecond)).
			Reacts(reaction, kit.Pick(dice, 0, 0, 5*ms))
		switch {
		case dice.IntN(failOneIn) > 0:
		case dice.IntN(5) == 0:
			task = task.CancelsCaller()
		default:
			task = task.FailsWith(kit.Pick(dice, kit.ErrOwn, kit.ErrOwn, kit.ErrOwn, ErrWrapsEOF, ErrList,
				context.DeadlineExceeded, context.Canceled, context.Canceled))
		}
		all = append(all, task)
	}
	if dice.IntN(3) == 0 {
		cancel.Kind = kit.Pick(dice, kit.ByCancel, kit.WithCause, kit.ByDeadline, kit.AheadOfDeadline)
		cancel.At = kit.Pick(dice, 0, 5*ms, 10*ms, 10*ms, 20*ms, 30*ms)
	}
	return kit.Pick[kit.Limit](dice, 1, 2, 2, 3, 3, 4, 9), cancel, all
}
