// Package hedge is the suite of the hedge kata.
package hedge

import (
	"context"
	"strings"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/tasks"
)

// Try is a try as the solution gets it. Its value is an interface, so that it can be nil.
type Try = func(context.Context) (any, error)

// First is a solution's First[any].
type First = func(context.Context, time.Duration, []Try) (any, error)

// Main grades a solution.
func Main(first First) {
	kit.Suite[config, struct{}]{
		Cases:    cases(),
		Generate: generate,
		Work:     []kit.Work{kit.Overlaps, kit.HoldsBack},
		Drive:    func(r *kit.Run, s scenario) { drive(r, s, first) },
		Check:    check,
		OnHang:   []string{"once", "first", "all-fail", "cancel"},
		Allows:   func(s scenario) bool { return s.Config.NoTries == (len(s.Actors) == 0) },
		Describe: describe,
	}.Main()
}

// A scenario is one call of First. Its actors are the tries.
type (
	scenario = kit.Scenario[config, struct{}]
	try      = kit.Actor[struct{}]
)

type config struct {
	delay              time.Duration // unexported, or it would be shrunk to 0, which is a special case
	Cancel             kit.Cancel
	NoTries, NilValues bool
	// Lingers keeps the run going after First returns, so that a timer which is left behind gets to fire.
	// Other runs end with their last try, so that a goroutine which sleeps on is seen to leak.
	Lingers bool
}

func (c config) String() string { return "delay " + c.delay.String() }

func (c config) Invalid() string {
	switch {
	case c.NoTries:
		return "no tries"
	case c.delay < 0:
		return c.String()
	}
	return ""
}

func (c config) Horizon(tries int) time.Duration { return c.Cancel.At + time.Duration(tries)*c.delay }

// value is what the ith try returns. Unless it is nil, no two tries, or overlapping runs, share one.
func (c config) value(instance, i int) any {
	if c.NilValues {
		return nil
	}
	return kit.Label(i) + strings.Repeat("'", instance)
}

func describe(s scenario) string {
	text := strings.Replace(s.AsTasks("try"), "trys", "tries", 1)
	if s.Config.NilValues {
		text += ", every value nil"
	}
	if s.Config.Cancel.Kind != kit.Never {
		text += ", " + s.Config.Cancel.String()
	}
	return text
}

// result is the value that First returned.
type result struct{ value any }

func drive(r *kit.Run, s scenario, first First) {
	tries := make([]Try, len(s.Actors))
	for i, a := range s.Actors {
		tries[i] = func(ctx context.Context) (any, error) {
			return s.Config.value(r.Instance, i), tasks.Run(ctx, r, i, a.Script)
		}
	}
	r.Backlog(tasks.Labels(len(tries))...)
	var got result
	_ = r.Call(kit.Lane{Label: "First"}, s.Config.Cancel, func(ctx context.Context) (err error) {
		got.value, err = first(ctx, s.Config.delay, tries)
		return err
	})
	r.Record(got)
	if s.Config.Lingers {
		r.SleepUntil(r.Now() + time.Duration(len(tries))*s.Config.delay)
	}
}
