// Package tokenbucket is the hidden suite of the tokenbucket kata.
package tokenbucket

import (
	"context"
	"errors"

	"example.com/inflight/grader/sim"
	"example.com/inflight/solutions/internal/callers"
)

// Bucket is what a solution's New returns.
type Bucket interface {
	Wait(ctx context.Context, n int) error
	Allow(n int) bool
}

type (
	scenario = callers.Scenario[config]
	trace    = sim.Trace[scenario, struct{}]
)

// errRefused stands in the history for Allow's false.
var errRefused = errors.New("not allowed")

var read = sim.ReadOnce(func(t trace) *ledger { return readLedger(t.History, t.Scenario) })

func on(check func(*ledger) *sim.Violation) func(trace) *sim.Violation {
	return func(t trace) *sim.Violation { return check(read(t)) }
}

var checks = []sim.Rule[scenario, struct{}]{
	{Name: "burst", Check: on((*ledger).burst)},
	{Name: "rate", Check: on((*ledger).rate)},
	{Name: "on-time", Check: on((*ledger).onTime), OnHang: true},
	{Name: "allow", Check: on((*ledger).allow), OnHang: true},
	{Name: "fifo", Check: on((*ledger).fifo)},
	{Name: "cancel", Check: on((*ledger).cancel), OnHang: true},
	{Name: "many-cancels", Check: on((*ledger).manyCancels)},
	{Name: "stalls", Check: on((*ledger).stalls)},
	{Name: "bad-args", Check: callers.BadArgs[config, struct{}]},
	{Name: "bad-args", Check: on((*ledger).badCount)},
}

// Main grades a solution's New.
func Main(construct func(capacity int, perSecond float64) (Bucket, error)) {
	drive := func(r *sim.Run, s scenario, _ *struct{}) {
		var b Bucket
		s.Play(r, func() (err error) {
			b, err = construct(s.Config.Capacity, s.Config.PerSecond)
			return err
		}, func(ctx context.Context, id int, _ func(context.Context) error) error {
			switch ask := askOf(s.Callers[id].Arg); {
			case !ask.allow:
				return b.Wait(ctx, ask.tokens)
			case !b.Allow(ask.tokens):
				return errRefused
			}
			return nil
		})
	}
	suite := sim.Suite[scenario, struct{}]{Named: named(), Generate: generate, Teaching: teaching, Drive: drive, Rules: checks}
	suite.Main()
}
