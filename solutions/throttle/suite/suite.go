// Package throttle is the hidden suite of the throttle kata.
package throttle

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/solutions/internal/callers"
	"example.com/inflight/solutions/internal/pace"
	shared "example.com/inflight/solutions/internal/rules"
)

// Queue is what a solution's New returns.
type Queue interface {
	Do(context.Context, func(context.Context) error) error
}

type config struct {
	limit int
	rate  pace.Rate
}

func (c config) String() string { return fmt.Sprintf("limit %d, %s", c.limit, c.rate) }

func (c config) Invalid() string {
	if c.limit < 1 {
		return fmt.Sprint("a limit of ", c.limit)
	}
	return c.rate.Invalid()
}

func (c config) Smaller() (all []config) {
	for _, limit := range sim.Lower(c.limit) {
		all = append(all, config{limit, c.rate})
	}
	for _, rate := range c.rate.Plainer() {
		all = append(all, config{c.limit, rate})
	}
	return all
}

func (c config) Size() int                   { return max(c.limit, 1) }
func (c config) Horizon(n int) time.Duration { return time.Duration(n) * c.rate.Gap() }
func (config) Note(int) string               { return "" }

// spaced has more than one slot, so that they cannot stand in for a lock on the turns.
func spaced(rate pace.Rate) config { return config{3, rate} }

type (
	scenario = callers.Scenario[config]
	trace    = sim.Trace[scenario, struct{}]
)

var read = sim.ReadOnce(func(t trace) pace.Run {
	limits := pace.Fixed(1, t.Scenario.Config.rate.Gap())
	limits.Slots = t.Scenario.Config.limit
	return pace.Read(callers.Doing(t.History, t.Scenario.Callers), limits)
})

var rules = []sim.Rule[scenario, struct{}]{
	{Name: "limit", Check: func(t trace) *sim.Violation { return shared.Limit(t.Works, t.Scenario.Config.limit) }},
	{Name: "spacing", Check: func(t trace) *sim.Violation { return read(t).Spacing() }},
	{Name: "on-time", Check: func(t trace) *sim.Violation { return read(t).OnTime() }},
	{Name: "result", Check: func(t trace) *sim.Violation { return read(t).Result() }},
	{Name: "cancel", Check: func(t trace) *sim.Violation { r := read(t); return sim.First(r.Cancel(), r.RunningSeeCancel()) }, OnHang: true},
	{Name: "panic", Check: survivesPanic, OnHang: true},
	{Name: "bad-args", Check: callers.BadArgs[config, struct{}]},
}

// survivesPanic holds when a panic reaches its own caller and frees its slot, once.
// The scenarios have every slot's holder panic, so a slot that is kept hangs the run.
func survivesPanic(t trace) *sim.Violation {
	first := slices.IndexFunc(t.Works, func(w *sim.Work) bool { return w.Panicked })
	if first < 0 {
		return nil
	}
	crowded := shared.Limit(t.Works, t.Scenario.Config.limit)
	if crowded == nil || crowded.From < t.Works[first].Ended.At {
		return read(t).Panics()
	}
	crowded.Message = "after a panic in fn, " + crowded.Message
	crowded.Hint = "How many times is a slot freed on the path that a panic takes?"
	return crowded
}

const ms = time.Millisecond

var (
	at         = callers.At
	pacing     = []string{"spacing", "on-time"}
	one, two   = config{1, pace.Plain}, config{2, pace.Plain}
	long, fill = at(0).Runs(500 * ms), at(900 * ms).Runs(300 * ms).Times(3)
)

// freedTogether has both slots come free at 500ms, long after the waiters' turns would have come.
var freedTogether = callers.Of(two, long, at(100*ms).Runs(400*ms)).And(at(150 * ms).Runs(150 * ms).Times(2)...)

var scenarios = []sim.Named[scenario]{
	{For: "result", Scenario: callers.Of(two, at(0).Runs(30*ms), at(0).Runs(250*ms).Then(callers.Fail), at(0).FailsWith(context.Canceled))},
	{For: "limit", Scenario: callers.Of(one, at(0).Runs(250*ms).Times(3)...)},
	{For: "limit", Scenario: callers.Of(two, at(0).Runs(350*ms).Then(callers.Fail).Times(5)...)},
	{For: "spacing", Ties: true, Scenario: freedTogether},
	{For: "on-time", Scenario: callers.Of(one, at(0).Runs(30*ms).Times(3)...)},
	{For: "on-time", Scenario: callers.Of(two, at(0).Runs(time.Hour)).And(at(10 * ms).Runs(137 * ms).Times(3)...)},
	{For: "on-time", Scenario: callers.Of(two, long, at(100*ms).Runs(430*ms), at(150*ms), at(150*ms), at(610*ms))},
	// Two slots are freed while two callers are between their check and their wait.
	{For: "on-time", Ties: true, Scenario: callers.Of(two,
		long, at(100*ms).Runs(400*ms), at(500*ms).Runs(300*ms), at(500*ms).Runs(300*ms))},
	{For: "limit", Ties: true, Scenario: callers.Of(one, at(0).Runs(200*ms), at(50*ms).Runs(200*ms), at(200*ms).Runs(200*ms))},

	{For: "cancel", Scenario: callers.Of(one, long, at(10*ms).CancelAt(250*ms), at(20*ms).Runs(200*ms), at(30*ms).Deadline(350*ms), at(400*ms))},
	{For: "cancel", Scenario: callers.Of(two, at(0), at(10*ms).CancelAt(50*ms), at(20*ms).Deadline(60*ms), at(70*ms).Cancelled()).And(fill...)},
	{For: "cancel", Ties: true, Scenario: callers.Of(one, at(0).Runs(200*ms), at(10*ms).CancelAt(200*ms), at(20*ms).Runs(200*ms), at(250*ms))},
	{For: "cancel", Scenario: callers.Of(one, long.CancelAt(150*ms).Reacts(sim.ReturnCtxErr, 200*ms), at(10*ms))},
	// With others waiting, a fn ignores its cancellation, or calls it a success.
	{For: "result", Scenario: callers.Of(one,
		long.CancelAhead(150*ms).Reacts(sim.Ignore, 0), at(10*ms), at(20*ms).CancelAhead(250*ms))},
	{For: "result", Scenario: callers.Of(one,
		long.Deadline(150*ms).Reacts(sim.ReturnNil, 30*ms), at(10*ms).Then(callers.CancelCaller), at(20*ms))},

	{For: "panic", Only: true, Also: pacing, Scenario: callers.Of(one, at(0).Runs(150*ms).Then(callers.Panic)).And(at(10 * ms).Runs(150 * ms).Times(2)...)},
	{For: "panic", Only: true, Also: pacing, Scenario: callers.Of(two, at(0).Runs(250*ms).Then(callers.Panic).Times(3)...).And(fill...)},
	// A call that panics has still had its turn, whether or not anyone waits just then.
	{For: "panic", Only: true, Also: pacing, Scenario: callers.Of(two, at(0).Runs(30*ms).Then(callers.Panic), at(50*ms).Runs(30*ms).Then(callers.Panic), at(60*ms))},

	// A wide limit finds a hidden cap.
	{For: "on-time", Large: true, Scenario: callers.Of(config{260, pace.Fastest}, at(0).Runs(time.Second).Every(100*time.Microsecond, 270)...)},
	{For: "on-time", Large: true, Scenario: callers.Of(config{10_000, pace.Fastest},
		at(0).Runs(2*time.Second).Every(100*time.Microsecond, 10_000)...)},
	{For: "on-time", Large: true, Scenario: callers.Of(config{10_000, pace.Plain}, at(0).Runs(time.Second).Times(3)...)},
}

func generate(dice *rand.Rand) scenario {
	c := config{sim.Pick(dice, 1, 1, 2, 2, 2, 3), pace.GenerateRate(dice)}
	return callers.Of(c, callers.GenerateJobs(dice, c.rate.Gap()*sim.Pick[time.Duration](dice, 1, 1, 2))...)
}

// Main grades a solution's New.
func Main(construct func(limit int, perSecond float64) (Queue, error)) {
	suite := sim.Suite[scenario, struct{}]{
		Named: slices.Concat(pace.Scenarios("spacing", spaced), scenarios,
			pace.Refusals(append(pace.AtInvalidRates(spaced), config{0, pace.Plain}, config{-1, pace.Plain})...)),
		Generate: generate,
		Teaching: freedTogether,
		Drive: func(r *sim.Run, s scenario, _ *struct{}) {
			var queue Queue
			s.Play(r,
				func() (err error) { queue, err = construct(s.Config.limit, float64(s.Config.rate)); return err },
				func(ctx context.Context, _ int, fn func(context.Context) error) error { return queue.Do(ctx, fn) })
		},
		Rules:     rules,
		Summarise: func(t trace) []string { return read(t).Summary() },
	}
	suite.Main()
}
