// Package stream is the hidden suite of the stream kata.
package stream

import (
	"context"
	"iter"

	"example.com/inflight/grader/sim"
)

// Map is a solution's Map, from an item's index to its Result. The types are interfaces so that either can be nil.
type Map func(context.Context, iter.Seq[any], int, func(context.Context, any) (any, error)) iter.Seq2[any, error]

type trace = sim.Trace[scenario, seen]

func rule(name string, check func(*run) *sim.Violation) sim.Rule[scenario, seen] {
	return sim.Rule[scenario, seen]{Name: name, Check: func(t trace) *sim.Violation { return check(view(t)) }}
}

// sequenceRule is a rule that may be to blame for what was yielded.
func sequenceRule(name string) sim.Rule[scenario, seen] {
	return rule(name, func(r *run) *sim.Violation {
		if blamed, v := r.wrongSequence(); blamed == name {
			return v
		}
		return nil
	})
}

// Main grades a solution's Map.
func Main(solution Map) {
	suite := sim.Suite[scenario, seen]{
		Named:    scenarios,
		Generate: generate,
		Teaching: teaching,
		Drive:    solution.drive,
		Rules: []sim.Rule[scenario, seen]{
			rule("lazy", (*run).lazy),
			rule("limit", (*run).keepsLimit),
			rule("order", (*run).oneAtATime), sequenceRule("order"),
			rule("keeps-busy", (*run).keepsBusy),
			rule("backpressure", (*run).backpressure),
			rule("fail-fast", (*run).failsFast), sequenceRule("fail-fast"),
			rule("stop", (*run).stops), sequenceRule("stop"),
			rule("cancel", (*run).cancels), sequenceRule("cancel"),
			rule("bad-args", (*run).badLimit),
			rule("no-leaks", (*run).waits),
			rule("prompt", (*run).prompt),
		},
		Backlog:   scenario.labels,
		Summarise: func(t trace) []string { return view(t).table(0) },
	}
	suite.Main()
}
