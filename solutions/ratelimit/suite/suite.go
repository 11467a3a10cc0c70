// Package ratelimit is the hidden suite of the ratelimit kata.
package ratelimit

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/solutions/internal/callers"
	"example.com/inflight/solutions/internal/pace"
)

// Limiter is what a solution's New returns.
type Limiter interface {
	Wait(context.Context) error
}

type config struct{ pace.Rate }

func (config) Size() int                     { return 1 }
func (c config) Horizon(n int) time.Duration { return time.Duration(n) * c.Gap() }
func (config) Note(int) string               { return "" }

func (c config) Smaller() (all []config) {
	for _, rate := range c.Plainer() {
		all = append(all, spaced(rate))
	}
	return all
}

func spaced(rate pace.Rate) config { return config{rate} }

type (
	scenario = callers.Scenario[config]
	trace    = sim.Trace[scenario, struct{}]
)

var read = sim.ReadOnce(func(t trace) pace.Run {
	return pace.Read(callers.Waiting(t.History, t.Scenario.Callers), pace.Fixed(1, t.Scenario.Config.Gap()))
})

var rules = []sim.Rule[scenario, struct{}]{
	{Name: "spacing", Check: func(t trace) *sim.Violation { return read(t).Spacing() }},
	{Name: "on-time", Check: func(t trace) *sim.Violation { r := read(t); return sim.First(r.Served(), r.OnTime()) }},
	{Name: "cancel", Check: func(t trace) *sim.Violation { return read(t).Cancel() }, OnHang: true},
	{Name: "bad-args", Check: callers.BadArgs[config, struct{}]},
}

// Main grades a solution's New.
func Main(construct func(perSecond float64) (Limiter, error)) {
	const ms = time.Millisecond
	suite := sim.Suite[scenario, struct{}]{
		Named: slices.Concat(pace.Scenarios("spacing", spaced), pace.Refusals(pace.AtInvalidRates(spaced)...)),
		Generate: func(dice *rand.Rand) scenario {
			rate := pace.GenerateRate(dice)
			return callers.Of(spaced(rate), callers.Generate(dice, rate.Gap())...)
		},
		// Three share the first instant, and idling earns the last two nothing.
		Teaching: callers.Of(spaced(pace.Plain), callers.At(0).Times(3)...).And(callers.At(550 * ms).Times(2)...),
		Drive: func(r *sim.Run, s scenario, _ *struct{}) {
			var limiter Limiter
			s.Play(r,
				func() (err error) { limiter, err = construct(float64(s.Config.Rate)); return err },
				func(ctx context.Context, _ int, _ func(context.Context) error) error { return limiter.Wait(ctx) })
		},
		Rules: rules,
	}
	suite.Main()
}
