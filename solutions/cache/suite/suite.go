// Package cache is the hidden suite of the cache kata.
package cache

import (
	"context"
	"fmt"
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/grader/timeline"
	"example.com/inflight/solutions/internal/callers"
	"example.com/inflight/solutions/internal/keyed"
	"example.com/inflight/solutions/internal/simpler"
)

// Main grades a solution's New and Get. L is its Load and C its Cache.
func Main[L ~keyed.Get, C any](
	construct func(L, time.Duration) (*C, error), get func(*C, context.Context, any) (any, error),
) {
	serve(func(load keyed.Get, ttl time.Duration) (keyed.Get, error) {
		c, err := construct(load, ttl)
		return func(ctx context.Context, key any) (any, error) { return get(c, ctx, key) }, err
	})
}

type (
	scenario    = callers.Scenario[config]
	trace       = sim.Trace[scenario, keyed.Seen]
	rule        = sim.Rule[scenario, keyed.Seen]
	constructor func(load keyed.Get, ttl time.Duration) (keyed.Get, error)
)

// config is the arguments of New. With no loads, load is nil.
type config struct {
	ttl   time.Duration
	loads keyed.Jobs
}

func (c config) String() string {
	if what := c.Invalid(); what != "" {
		return what
	}
	return "ttl " + timeline.Clock(c.ttl) + ", " + c.loads.Describe("load")
}

func (c config) Invalid() string {
	switch {
	case len(c.loads) == 0:
		return "a nil load"
	case c.ttl <= 0:
		return fmt.Sprint("ttl ", c.ttl)
	}
	return ""
}

func (config) Size() int { return 1 }

func (c config) Horizon(int) time.Duration { return c.loads.Longest() }

func (config) Note(key int) string { return keyed.Note(key) }

func (c config) Smaller() []config {
	var all []config
	for _, loads := range c.loads.Smaller() {
		all = append(all, config{c.ttl, loads})
	}
	for _, ttl := range simpler.Durations(c.ttl) {
		all = append(all, config{ttl, c.loads})
	}
	return all
}

func checks(check func(run) *sim.Violation) func(trace) *sim.Violation {
	return func(t trace) *sim.Violation { return check(read(t)) }
}

// serve is apart from Main, which is compiled again for each submission.
func serve(construct constructor) {
	suite := sim.Suite[scenario, keyed.Seen]{
		Named:    scenarios,
		Generate: generate,
		Teaching: teaching,
		Drive:    construct.drive,
		Rules: []rule{
			{Name: "hit", Check: checks(run.hit)},
			{Name: "expiry", Check: checks(run.expiry)},
			{Name: "single-flight", Check: checks(run.singleFlight)},
			{Name: "independent", Check: checks(run.independent)},
			{Name: "errors", Check: checks(run.forgetsErrors)},
			{Name: "cancel", Check: checks(run.cancel), OnHang: true},
			{Name: "panic", Check: checks(run.recovers)},
			{Name: "bad-args", Check: callers.BadArgs[config, keyed.Seen]},
		},
	}
	suite.Main()
}

func (construct constructor) drive(r *sim.Run, s scenario, seen *keyed.Seen) {
	var load, get keyed.Get
	if len(s.Config.loads) > 0 {
		load = func(ctx context.Context, key any) (any, error) {
			_, values, err := seen.Supply(ctx, r, "load", s.Config.loads, key)
			return values[key], err
		}
	}
	s.Play(r, func() (err error) {
		get, err = construct(load, s.Config.ttl)
		return err
	}, func(ctx context.Context, id int, _ func(context.Context) error) error {
		return seen.Ask(ctx, r, get, id, s.Callers[id].Arg)
	})
}
