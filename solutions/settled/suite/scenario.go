package settled

import (
	"math/rand/v2"
	"slices"
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/grader/timeline"
	fanout "example.com/inflight/solutions/internal/simfanout"
	"example.com/inflight/solutions/internal/simpler"
)

const ms = time.Millisecond

type task = fanout.Task

// scenario is one call of Run.
type scenario struct {
	fanout.Scenario
	// Reports is whether there is a progress callback, and ReportTakes how long each call of it lasts.
	Reports     bool
	ReportTakes time.Duration
}

func (s scenario) Horizon() time.Duration { return max(s.Scenario.Horizon(), s.ReportTakes) }

func (s scenario) String() string {
	switch {
	case !s.Reports:
		return s.Scenario.String() + ", nil progress"
	case s.ReportTakes > 0:
		return s.Scenario.String() + ", progress takes " + timeline.Clock(s.ReportTakes)
	}
	return s.Scenario.String()
}

func (s scenario) Smaller() []scenario {
	var all []scenario
	for _, call := range s.Scenario.Smaller() {
		all = append(all, scenario{call, s.Reports, s.ReportTakes})
	}
	if s.ReportTakes > 0 {
		all = append(all, scenario{Scenario: s.Scenario, Reports: true})
	}
	for _, takes := range simpler.Durations(s.ReportTakes) {
		all = append(all, s.slowProgress(takes))
	}
	return all
}

func generate(dice *rand.Rand) scenario {
	s := scenario{Scenario: fanout.Generate(dice), Reports: dice.IntN(4) > 0}
	if s.Reports {
		s.ReportTakes = sim.Pick(dice, 0, 0, 0, 0, 5*ms, 10*ms)
	}
	return s
}

// common is the scenarios shared with pool. The longest go without progress, which would double their cost.
func common() []sim.Named[scenario] {
	var all []sim.Named[scenario]
	for _, n := range fanout.Common {
		s := scenario{Scenario: n.Scenario, Reports: len(n.Scenario.Tasks) < 1000}
		all = append(all, sim.Named[scenario]{For: n.For, Scenario: s, Ties: n.Ties, Only: n.Only, Large: n.Large})
	}
	return all
}

func lasts(takes time.Duration) task  { return task{Takes: takes} }
func fails(after time.Duration) task  { return task{Takes: after, Ending: fanout.Fail} }
func panics(after time.Duration) task { return task{Takes: after, Ending: fanout.Panic} }

func listed(limit int, tasks ...task) scenario {
	return scenario{Scenario: fanout.Scenario{Limit: limit, Tasks: tasks}, Reports: true}
}

// ranked is a scenario whose tasks behave in their order of starting.
func ranked(limit int, tasks ...task) scenario {
	s := listed(limit, tasks...)
	s.ByRank = true
	return s
}

func (s scenario) cancelled(kind sim.CancelKind, at time.Duration) scenario {
	s.Cancel = sim.Cancel{Kind: kind, At: at}
	return s
}

func (s scenario) slowProgress(takes time.Duration) scenario {
	s.ReportTakes = takes
	return s
}

func (s scenario) nilProgress() scenario {
	s.Reports = false
	return s
}

func (s scenario) nilValues() scenario {
	s.NilValues = true
	return s
}

var teaching = listed(2, lasts(50*ms), fails(10*ms), lasts(20*ms), lasts(10*ms))

// besidePanic are the rules that have a say once a panic has been recovered.
var besidePanic = []string{"limit", "order", "all-run", "cancel", "progress", "no-leaks"}

var scenarios = []sim.Named[scenario]{
	{For: "order", Scenario: listed(3, lasts(10*ms), fails(10*ms), lasts(10*ms))},
	{For: "order", Scenario: listed(2, fanout.Then(4)...).nilValues().nilProgress()},
	{For: "isolated", Scenario: scenario{Scenario: fanout.Scenario{Limit: 2, Tasks: fanout.Then(3), Again: true}}},
	{For: "empty", Scenario: listed(2).cancelled(sim.Before, 0)},
	{For: "all-run", Scenario: ranked(2, fanout.Then(2, lasts(80*ms), fails(10*ms))...)},
	{For: "all-run", Scenario: ranked(1, fanout.Then(2, fails(10*ms))...)},
	{For: "all-run", Scenario: listed(2, fails(30*ms), fails(10*ms), fails(10*ms), fails(0), fails(20*ms))},
	{For: "all-run", Scenario: ranked(2, fanout.Then(2, lasts(80*ms), task{Takes: 10 * ms, Ending: fanout.FailCanceled})...)},
	{For: "all-run", Scenario: ranked(1, fanout.Then(1, task{Ending: fanout.FailTimedOut}, task{Ending: fanout.FailWrapped}, task{Ending: fanout.FailWithList})...)},

	{For: "progress", Scenario: listed(2, fanout.Then(1, fails(20*ms), lasts(10*ms))...).nilProgress()},
	{For: "progress", Scenario: listed(3, fanout.Lasting(10, 15, 20, 10)...).slowProgress(20 * ms)},
	{For: "progress", Ties: true, Scenario: listed(3, fanout.Then(3, fails(10*ms))...)},
	{For: "progress", Scenario: listed(2, fanout.Many(20, ms)...).slowProgress(time.Hour)},
	{For: "progress", Scenario: listed(2, fanout.Then(5)...).slowProgress(time.Hour).cancelled(sim.Plain, 15*ms)},

	{For: "cancel", Scenario: listed(2, fanout.Then(3)...).cancelled(sim.Before, 0).nilProgress()},
	{For: "cancel", Scenario: ranked(1, fanout.Then(2, lasts(10*ms))...).slowProgress(10*ms).cancelled(sim.Plain, 15*ms)},
	// Neither a zero result nor a context error shows that a task never started.
	{For: "cancel", Scenario: listed(2, fanout.Then(7)...).nilValues().cancelled(sim.Plain, 25*ms)},
	{For: "cancel", Scenario: ranked(1, fanout.Then(2, task{Ending: fanout.FailCanceled})...).cancelled(sim.Deadline, 5*ms)},
	{For: "cancel", Scenario: ranked(3, fanout.Then(1, lasts(5*ms), fails(5*ms), task{Takes: 30 * ms, OnCancel: sim.ReturnOwnErr},
		task{Takes: 30 * ms, Ending: fanout.Fail, OnCancel: sim.Ignore}, task{Takes: 30 * ms, OnCancel: sim.Ignore})...).cancelled(sim.Plain, 10*ms)},

	{For: "panic", Only: true, Also: besidePanic, Scenario: ranked(1, fanout.Then(2, panics(10*ms))...)},
	{For: "panic", Only: true, Also: besidePanic, Ties: true, Scenario: ranked(2, fanout.Then(3, panics(10*ms), lasts(10*ms))...)},
	{For: "panic", Only: true, Also: besidePanic, Scenario: listed(3, lasts(30*ms), task{Takes: 10 * ms, Ending: fanout.PanicInRuntime}, fails(20*ms))},
	{For: "panic", Only: true, Also: besidePanic, Scenario: listed(2, slices.Repeat([]task{panics(0)}, 5)...).nilProgress()},
	{For: "panic", Only: true, Also: besidePanic, Scenario: ranked(1, fanout.Then(1, task{Takes: 10 * ms, Ending: fanout.Panic, OnCancel: sim.Ignore})...).cancelled(sim.Plain, 5*ms)},

	{For: "all-run", Large: true, Scenario: listed(100, slices.Repeat([]task{fails(10 * ms)}, 200)...)},
	// Every task can end before the first report has, which overflows a backlog of fixed size.
	{For: "progress", Large: true, Scenario: listed(2, fanout.Many(1100, 0)...).slowProgress(ms)},
	{For: "keeps-busy", Large: true, Scenario: listed(10_000, fanout.Lasting(30, 20, 10)...)},
}
