// Package timeout is the hidden suite of the timeout kata.
package timeout

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/solutions/internal/rules"
)

const ms = time.Millisecond

type scenario struct{ Limit, Takes time.Duration }

func (s scenario) String() string         { return fmt.Sprintf("limit %v, fn takes %v", s.Limit, s.Takes) }
func (s scenario) Size() int              { return 1 }
func (s scenario) Horizon() time.Duration { return s.Takes + 5*ms }
func (s scenario) Smaller() []scenario    { return nil }

// seen is what a run observes beyond its history: here, nothing.
type seen struct{}

type trace = sim.Trace[scenario, seen]

func deadline(t trace) *sim.Violation {
	for _, w := range t.Works {
		if saw := w.SawCancel; saw.Happened() && t.Later(t.Scenario.Limit, saw.At) {
			return &sim.Violation{Message: fmt.Sprint("the context of fn ended early, at ", saw.At), Hint: "When does cancel run?"}
		}
	}
	return sim.First(rules.Derived(t.Works), rules.SeeEnd(t.History, t.Works, t.Scenario.Limit, "time was up"))
}

func result(t trace) *sim.Violation {
	call := t.Calls[0]
	if len(t.Works) == 1 && errors.Is(call.Err, t.Works[0].Err) && t.Tie(call.Returned.At, t.Works[0].Ended.At) {
		return nil
	}
	return &sim.Violation{
		Message: fmt.Sprintf("Do returned %s at %v", call.Outcome(), call.Returned.At),
		Hint:    "Call fn once, and return its error as soon as it returns.",
	}
}

func badLimit(t trace) *sim.Violation {
	if t.Scenario.Limit > 0 {
		return nil
	}
	return rules.Rejected(t.History, t.Calls[0], fmt.Sprint("limit ", t.Scenario.Limit))
}

// Main grades a solution's Do.
func Main(do func(context.Context, time.Duration, func(context.Context) error) error) {
	suite := sim.Suite[scenario, seen]{
		Named: []sim.Named[scenario]{
			{For: "result", Scenario: scenario{Limit: 50 * ms, Takes: 20 * ms}},
			{For: "deadline", Scenario: scenario{Limit: 20 * ms, Takes: 50 * ms}},
			{For: "deadline", Ties: true, Scenario: scenario{Limit: 20 * ms, Takes: 20 * ms}},
			{For: "bad-args", Only: true, Scenario: scenario{Limit: 0}},
			{For: "bad-args", Only: true, Scenario: scenario{Limit: -ms}},
		},
		Generate: func(dice *rand.Rand) scenario {
			return scenario{Limit: sim.Pick(dice, ms, 20*ms, time.Hour), Takes: sim.Pick(dice, 0, 20*ms, 50*ms)}
		},
		Teaching: scenario{Limit: 20 * ms, Takes: 50 * ms},
		Drive: func(r *sim.Run, s scenario, _ *seen) {
			fn := func(ctx context.Context) error {
				return r.Work(ctx, sim.Script{Label: "fn", Takes: s.Takes, Cleanup: 5 * ms})
			}
			_ = r.Call(sim.CallPlan{Label: "Do"}, func(ctx context.Context) error { return do(ctx, s.Limit, fn) })
		},
		Rules: []sim.Rule[scenario, seen]{
			{Name: "deadline", Check: deadline},
			{Name: "result", Check: result},
			{Name: "bad-args", Check: badLimit},
		},
	}
	suite.Main()
}
