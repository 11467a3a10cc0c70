package fanout

import (
	"context"
	"slices"
	"strings"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/tasks"
	"example.com/inflight/solutions/internal/words"
)

// Func is a task as the solution gets it. Its value is an interface, so that it can be nil.
type Func = func(context.Context) (any, error)

// Convert gives the tasks a solution's own type. A nil list stays nil.
func Convert[T ~Func](funcs []Func) []T {
	if funcs == nil {
		return nil
	}
	all := make([]T, len(funcs))
	for i, f := range funcs {
		all[i] = f
	}
	return all
}

// Result is what the solution returned for one task. A nil value is "".
type Result struct {
	Value string
	Err   error
}

// Invoke calls the solution. read copies whatever the slice that it returned holds by then.
type Invoke func(context.Context, []Func) (read func() []Result, err error)

// Drive plays a scenario. again makes the second call, if there is one.
func Drive(r *kit.Run, s Scenario, first, again Invoke) {
	r.Backlog(tasks.Labels(len(s.Actors))...)
	var read func() []Result
	err := r.Call(kit.Lane{Label: "Run"}, s.Config.Cancel, func(ctx context.Context) (err error) {
		read, err = first(ctx, funcs(r, s))
		return err
	})
	if err != nil || read == nil {
		return
	}
	r.Record(read())
	if s.Config.Again {
		task := func(context.Context) (any, error) { return "from the second call", nil }
		_ = r.Call(kit.Lane{Label: "Run again"}, kit.Cancel{}, func(ctx context.Context) error {
			_, _ = again(ctx, slices.Repeat([]Func{task}, len(s.Actors)))
			return nil
		})
		r.Record(read())
	}
}

func funcs(r *kit.Run, s Scenario) (all []Func) {
	if s.Config.InStartOrder {
		all = []Func{} // so that scenarios without tasks try both nil and empty
	}
	var starts kit.Counter
	for i := range s.Actors {
		all = append(all, func(ctx context.Context) (any, error) {
			turn, note := i, ""
			if s.Config.InStartOrder {
				turn = starts.Next() % len(s.Actors)
			}
			// The scenario's text lists the scripts in order of starting, and the lanes are in order of input.
			if turn != i && s.Actors[turn] != s.Actors[i] {
				note = words.Ordinal(turn+1) + " to start"
			}
			err := tasks.RunNoted(ctx, r, i, note, s.Actors[turn].Script)
			if value := s.Config.value(r.Instance, i); value != "" {
				return value, err
			}
			return nil, err
		})
	}
	return all
}

// value is what the ith task returns. Unless it is nil, no two tasks, or overlapping runs, share one.
func (c Config) value(instance, i int) string {
	if c.NilValues && i%2 == 1 {
		return ""
	}
	return kit.Label(i) + strings.Repeat("'", instance)
}
