package simfanout

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/inflight/grader/sim"
)

// Value is what the ith task returns. No two tasks, or overlapping runs, share one.
func Value(instance, i int) string { return sim.Label(i) + strings.Repeat("'", instance) }

// Value is what the ith task of the scenario returns, as Text words it.
func (s Scenario) Value(instance, i int) string {
	if s.NilValues && i%2 == 1 {
		return ""
	}
	return Value(instance, i)
}

// Text is the string in a value of AnyFuncs, or "" for nil.
func Text(value any) string {
	text, _ := value.(string)
	return text
}

// AnyFuncs is Funcs with an interface as the type of the values, so that one can be nil.
func AnyFuncs[T ~func(context.Context) (any, error)](r *sim.Run, s Scenario) []T {
	texts := Funcs[func(context.Context) (string, error)](r, s)
	if texts == nil {
		return nil
	}
	funcs := make([]T, len(texts))
	for i, task := range texts {
		funcs[i] = func(ctx context.Context) (any, error) {
			text, err := task(ctx)
			if text == "" {
				return nil, err
			}
			return text, err
		}
	}
	return funcs
}

// Funcs makes the scenario's tasks, as the kata's own type T.
func Funcs[T ~func(context.Context) (string, error)](r *sim.Run, s Scenario) []T {
	var ranks sim.Counter
	var funcs []T
	if s.ByRank {
		funcs = []T{} // so that scenarios without tasks try both nil and empty
	}
	for i := range s.Tasks {
		funcs = append(funcs, func(ctx context.Context) (string, error) {
			task := s.Tasks[i]
			if s.ByRank {
				task = s.Tasks[ranks.Next()%len(s.Tasks)]
			}
			if task.Ending == PanicInRuntime {
				defer panicInRuntime()
			}
			return s.Value(r.Instance, i), r.Work(ctx, task.Script(i))
		})
	}
	return funcs
}

// panicInRuntime, when deferred, replaces a scripted panic with a runtime.Error.
// The error's text names the type, by which the grader knows that the panic is a callback's.
func panicInRuntime() {
	type scriptedPanic struct{}
	if value := recover(); value != nil {
		_ = value.(scriptedPanic)
	}
}

// Script is the task's behaviour when it is the ith of the list.
func (t Task) Script(i int) sim.Script {
	script := sim.Script{
		ID: i, Label: sim.Label(i), Takes: t.Takes, OnCancel: t.OnCancel, Cleanup: t.Cleanup,
		Panics: t.Ending == Panic || t.Ending == PanicInRuntime, CancelsCaller: t.Ending == CancelCaller,
	}
	switch t.Ending {
	case Fail:
		script.Err = errors.New(script.Label + " failed")
	case FailCanceled:
		script.Err = context.Canceled
	case FailTimedOut:
		script.Err = context.DeadlineExceeded
	case FailWrapped:
		script.Err = fmt.Errorf("%s: %w", script.Label, io.EOF)
	case FailWithList:
		script.Err = errorList{errors.New(script.Label + " failed")}
	}
	return script
}

// errorList is an error on which == and use as a map key panic, as they do on scanner.ErrorList.
type errorList []error

func (l errorList) Error() string   { return l[0].Error() }
func (l errorList) Unwrap() []error { return l }

func (l errorList) Is(target error) bool {
	other, ok := target.(errorList)
	return ok && slices.Equal(l, other)
}
