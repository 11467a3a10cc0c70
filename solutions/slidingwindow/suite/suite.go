// Package slidingwindow is the hidden suite of the slidingwindow kata.
package slidingwindow

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/grader/timeline"
	"example.com/inflight/solutions/internal/callers"
	"example.com/inflight/solutions/internal/pace"
)

// Limiter is what a solution's New returns.
type Limiter interface {
	Wait(context.Context) error
}

type config struct {
	limit  int
	window time.Duration
	soak   soak // in place of the scenario's callers
}

func (c config) String() string {
	return fmt.Sprintf("limit %d in any %s%s", c.limit, timeline.Clock(c.window), c.soak)
}

func (c config) Invalid() string {
	switch {
	case c.limit < 1:
		return fmt.Sprint("a limit of ", c.limit)
	case c.window <= 0:
		return "a window of " + timeline.Clock(c.window)
	}
	return ""
}

func (c config) Horizon(n int) time.Duration {
	if c.soak != noSoak {
		n = 2 * heartbeat
	}
	return time.Duration(1+n/max(c.limit, 1)) * c.window
}

func (c config) Smaller() (all []config) {
	if c.soak != noSoak {
		return nil
	}
	for _, limit := range sim.Lower(c.limit) {
		all = append(all, per(limit, c.window))
	}
	if plain := pace.Plain.Gap(); c.window != plain {
		all = append(all, per(c.limit, plain))
	}
	return all
}

func (c config) Size() int     { return max(c.limit, 1) }
func (config) Note(int) string { return "" }

func per(limit int, window time.Duration) config { return config{limit: limit, window: window} }

type (
	scenario = callers.Scenario[config]
	trace    = sim.Trace[scenario, heaps]
)

var read = sim.ReadOnce(func(t trace) pace.Run {
	return pace.Read(callers.Waiting(t.History, t.Scenario.Callers), pace.Fixed(t.Scenario.Config.limit, t.Scenario.Config.window))
})

var rules = []sim.Rule[scenario, heaps]{
	{Name: "window", Check: func(t trace) *sim.Violation { return read(t).Window() }},
	{Name: "on-time", Check: func(t trace) *sim.Violation { r := read(t); return sim.First(r.Served(), r.OnTime()) }},
	{Name: "cancel", Check: func(t trace) *sim.Violation { return read(t).Cancel() }, OnHang: true},
	{Name: "bad-args", Check: callers.BadArgs[config, heaps]},
	{Name: "memory", Check: func(t trace) *sim.Violation { return t.Seen.bounded() }},
}

const (
	ms       = time.Millisecond
	shortest = 100 * time.Microsecond
	longest  = 24 * time.Hour
)

var (
	at, next   = callers.At, callers.Next()
	two, three = per(2, 100*ms), per(3, 100*ms)
)

// boundary has bursts on both sides of the first window's end, which a fixed window lets through.
var boundary = callers.Of(three, at(0), at(90*ms), at(90*ms)).And(at(110 * ms).Times(3)...)

var scenarios = []sim.Named[scenario]{
	{For: "window", Scenario: callers.Of(two, next.Times(5)...)},
	{For: "window", Ties: true, Scenario: callers.Of(two, at(0).Times(5)...)},
	{For: "window", Scenario: boundary},
	{For: "on-time", Scenario: callers.Of(three, at(0).Every(13*ms, 11)...)},
	{For: "on-time", Scenario: callers.Of(three, at(0).Every(10*ms, 3)...).And(at(1050 * ms).Times(7)...)},
	{For: "on-time", Scenario: callers.Of(per(4, 100*ms), at(0), at(10*ms), at(70*ms), at(80*ms)).And(at(125 * ms).Times(5)...)},
	{For: "on-time", Ties: true, Scenario: callers.Of(two, at(0), at(0), at(50*ms), at(100*ms), at(100*ms))},
	{For: "on-time", Ties: true, Scenario: callers.Of(two, at(0), at(0), at(100*ms), at(100*ms))},
	{For: "on-time", Scenario: callers.Of(per(2, shortest), at(0).Every(30*time.Microsecond, 6)...)},
	{For: "on-time", Scenario: callers.Of(per(2, longest), at(0).Every(5*time.Hour+ms, 7)...)},

	{For: "cancel", Scenario: callers.Of(two, at(0), at(10*ms).Cancelled(), at(20*ms), at(30*ms))},
	{For: "cancel", Scenario: callers.Of(two, at(0), at(30*ms), at(40*ms).CancelAt(70*ms), at(50*ms), at(60*ms), at(80*ms))},
	{For: "cancel", Scenario: callers.Of(two, at(0), at(30*ms), at(40*ms), at(50*ms).CancelAt(70*ms), at(60*ms), at(80*ms))},
	{For: "cancel", Ties: true, Scenario: callers.Of(two, at(0), at(0), at(10*ms).CancelAt(100*ms), at(20*ms), at(30*ms))},
	{For: "on-time", Scenario: callers.Of(two, at(0).Deadline(ms), at(0).Deadline(ms)).And(at(10 * ms).Deadline(101 * ms).Times(2)...)},

	// Admissions that are close together still expire apart, however long the window.
	{For: "window", Large: true, Scenario: callers.Of(per(3, longest), at(0).Every(7*time.Microsecond, 7)...)},
	// Traffic that thickens makes a log grow after it has begun to drop or overwrite entries.
	{For: "on-time", Large: true, Scenario: callers.Of(per(70, 100*ms), slices.Concat(
		next.Every(37*ms, 21), next.Every(13*ms, 105)[60:], next.Every(3*ms, 500)[453:], next.Times(150))...)},
	// The whole of a wide window comes free at once, with more than that waiting.
	{For: "window", Large: true, Scenario: callers.Of(per(260, time.Minute), next.Times(260)...).And(at(ms).Times(270)...)},
	{For: "window", Large: true, Scenario: callers.Of(per(10_000, time.Minute), next.Times(10_002)...)},
	// At a low limit many calls wait, so what is kept for each wait shows too.
	{For: "memory", Only: true, Large: true, Scenario: callers.Of(config{limit: 2, window: 100 * ms, soak: flatOut})},
	{For: "memory", Only: true, Large: true, Scenario: callers.Of(config{limit: 50, window: 100 * ms, soak: belowLimit})},
}

func generate(dice *rand.Rand) scenario {
	c := per(sim.Pick(dice, 1, 2, 2, 2, 3, 3), sim.Pick(dice, 100*ms, 100*ms, 100*ms, time.Second/3, shortest, longest))
	// Arrivals span five steps, so a step shorter than the window fills it more often.
	return callers.Of(c, callers.Generate(dice, c.window/sim.Pick[time.Duration](dice, 1, 2, 2, 4))...)
}

// Main grades a solution's New.
func Main(construct func(limit int, window time.Duration) (Limiter, error)) {
	suite := sim.Suite[scenario, heaps]{
		Named: slices.Concat(scenarios,
			pace.Scenarios("window", func(rate pace.Rate) config { return per(1, rate.Gap()) }),
			pace.Refusals(per(0, time.Second), per(-1, time.Second), per(1, 0), per(1, -time.Second))),
		Generate: generate,
		Teaching: boundary,
		Drive: func(r *sim.Run, s scenario, seen *heaps) {
			var limiter Limiter
			build := func() (err error) { limiter, err = construct(s.Config.limit, s.Config.window); return err }
			if s.Config.soak == noSoak {
				s.Play(r, build, func(ctx context.Context, _ int, _ func(context.Context) error) error {
					return limiter.Wait(ctx)
				})
			} else if r.Construct(build) {
				seen.measure(r, s.Config, limiter)
			}
		},
		Rules: rules,
	}
	suite.Main()
}
