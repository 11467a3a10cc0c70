// Package batcher is the hidden suite of the batcher kata.
package batcher

import (
	"context"
	"slices"
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/solutions/internal/callers"
	"example.com/inflight/solutions/internal/keyed"
)

type fetchFunc = func(context.Context, []any) (map[any]any, error)

// Main grades a solution's New, Load and ErrNotFound. F is its Fetch and B its Batcher.
func Main[F ~fetchFunc, B any](
	construct func(F, int, time.Duration) (*B, error),
	load func(*B, context.Context, any) (any, error),
	notFound error,
) {
	serve(notFound, func(fetch fetchFunc, maxSize int, maxWait time.Duration) (keyed.Get, error) {
		b, err := construct(fetch, maxSize, maxWait)
		return func(ctx context.Context, key any) (any, error) { return load(b, ctx, key) }, err
	})
}

type (
	scenario    = callers.Scenario[config]
	trace       = sim.Trace[scenario, seen]
	constructor func(fetch fetchFunc, maxSize int, maxWait time.Duration) (keyed.Get, error)
)

type seen struct {
	keyed.Seen
	changes sim.Log[change]
}

// change is what the keys of the fetch with that ID had become by its end.
type change struct {
	id   int
	keys []int
}

// serve is apart from Main, which is compiled again for each submission.
func serve(notFound error, construct constructor) {
	readTrace := sim.ReadOnce(func(t trace) run { return read(t, notFound) })
	rule := func(name string, check func(run) *sim.Violation) sim.Rule[scenario, seen] {
		return sim.Rule[scenario, seen]{Name: name, OnHang: name == "cancel", Check: func(t trace) *sim.Violation {
			r := readTrace(t)
			return r.withFetches(check(r))
		}}
	}
	suite := sim.Suite[scenario, seen]{
		Named:    append(scenarios, failsAsNotFound(notFound)),
		Generate: generate,
		Teaching: teaching,
		Drive:    construct.drive,
		Rules: []sim.Rule[scenario, seen]{
			rule("window", run.window),
			rule("size", run.size),
			rule("dedupe", run.dedupe),
			rule("routing", run.routing),
			rule("overlap", run.overlap),
			rule("cancel", run.cancel),
			rule("panic", run.recovers),
			{Name: "bad-args", Check: callers.BadArgs[config, seen]},
		},
		Summarise: func(t trace) []string { return readTrace(t).fetchTable(nil) },
	}
	suite.Main()
}

func (construct constructor) drive(r *sim.Run, s scenario, seen *seen) {
	var fetch fetchFunc
	if len(s.Config.fetches) > 0 {
		fetch = func(ctx context.Context, keys []any) (map[any]any, error) {
			before := slices.Clone(keys)
			id, values, err := seen.Supply(ctx, r, "fetch", s.Config.fetches, before...)
			if !slices.Equal(keys, before) {
				seen.changes.Add(r, change{id, keyed.Numbers(keys...)})
			}
			return values, err
		}
	}
	var load keyed.Get
	s.Play(r, func() (err error) {
		load, err = construct(fetch, s.Config.maxSize, s.Config.maxWait)
		return err
	}, func(ctx context.Context, id int, _ func(context.Context) error) error {
		// A goroutine may last until its batch's window is over, so the run must too.
		if over := r.Now() + s.Config.maxWait + 2*sim.Slack; id == len(s.Callers)-1 || s.Callers[id+1].At != s.Callers[id].At || s.Callers[id].Follows {
			r.Go(func() { r.SleepUntil(over) })
		}
		return seen.Ask(ctx, r, load, id, s.Callers[id].Arg)
	})
}
