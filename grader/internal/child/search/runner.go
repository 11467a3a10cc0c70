package search

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/inflight/grader/internal/child"
	"example.com/inflight/grader/internal/child/sched"
	"example.com/inflight/grader/internal/wire"
	"example.com/inflight/grader/timeline"
)

// runner plays and judges trials.
type runner struct {
	suite Suite
	// wanted reports whether a finding of the rule would be news, and found is given those that are.
	wanted func(rule string) bool
	found  func(wire.Finding)
	// afterRun, unless nil, is called once a run has been judged, even one that was stopped.
	afterRun             func(*attempt)
	traced, ignoresRaces bool
	// leaksKnown keeps a scenario that judges one rule from charging it with a leak that happens anyway.
	leaksKnown bool

	tally   wire.Tally
	steps   int // of the whole process
	leaked  int // goroutines, which can never be ended
	current *attempt
}

// attempt is one run of a trial.
type attempt struct {
	wire.Trial
	Facts
	sched.Outcome
	scenario Scenario
	traits   Traits
	run      Run
	races    int // reported before it began
}

// begin starts a new part of the job.
func (r *runner) begin(begin wire.Begin) {
	r.sendTally()
	child.Send(wire.Message{Begin: &begin})
}

func (r *runner) sendTally() {
	if r.tally != (wire.Tally{}) {
		child.Send(wire.Message{Tally: &r.tally})
		r.tally = wire.Tally{}
	}
}

func (r *runner) exit(end wire.End) {
	r.sendTally()
	child.Exit(end)
}

// needsRestart reports whether a new process would do better than this one.
func (r *runner) needsRestart() bool {
	const mostLeaked = 1000
	return sched.Races() > 0 || r.leaked > mostLeaked
}

// try runs and judges a trial. If the run is stopped, the process ends.
func (r *runner) try(scenario Scenario, trial wire.Trial, strategy wire.Strategy) *attempt {
	if trial.Twice {
		r.play(scenario, trial, strategy, false)
	}
	a := r.play(scenario, trial, strategy, r.traced)
	r.judge(a)
	if a.Leaked > 0 && !r.leaksKnown && r.wanted(a.blame(wire.NoLeaks)) {
		count := "a goroutine was"
		if a.Leaked > 1 {
			count = fmt.Sprint(a.Leaked, " goroutines were")
		}
		r.reportMishap(a, wire.Finding{
			Rule: a.blame(wire.NoLeaks), Cause: wire.Leak, Goroutines: sched.Alive(), From: a.End,
			Message: count + " still alive at " + timeline.Clock(a.End) + ", after every call had returned",
		})
	}
	r.conclude(a)
	return a
}

func (r *runner) play(scenario Scenario, trial wire.Trial, strategy wire.Strategy, traced bool) *attempt {
	traits, request := scenario.Traits(), &child.Request
	if !r.ignoresRaces && (request.IgnoreRaces || traits.wide()) {
		r.ignoresRaces = true
		sched.IgnoreRaces()
	}
	a := &attempt{Trial: trial, scenario: scenario, traits: traits, run: scenario.NewRun(), races: sched.Races()}
	r.current = a
	r.tally.Runs[strategy]++
	child.Announce(trial)
	a.Outcome = sched.Play(sched.Plan{
		Schedule: trial.Schedule, Size: traits.Size, Horizon: traits.Horizon, Stall: traits.Stall,
		Traced: traced, ReducedLimits: request.ReducedLimits, EveryLine: request.EveryLine,
	}, a.run.Play)
	a.Facts = a.run.Read(a.Outcome, false)
	r.tally.Steps += a.Steps
	r.steps += a.Steps
	r.leaked += a.Leaked
	return a
}

// blame names the rule to charge for a mishap that would otherwise break the given one.
func (a *attempt) blame(rule string) string {
	if a.traits.Alone != "" {
		return a.traits.Alone
	}
	return rule
}

func (r *runner) judge(a *attempt) {
	for _, fault := range a.run.Faults(r.wanted) {
		if r.wanted(fault.Rule) {
			var event int
			fault.Scene, event = fault.Draw()
			fault.Step = stepOf(event)
			r.report(a, fault.Finding)
		}
	}
}

func (r *runner) conclude(a *attempt) {
	if sched.Races() > a.races {
		r.reportMishap(a, wire.Finding{Rule: wire.NoRaces, Cause: wire.Race})
	}
	if r.afterRun != nil {
		r.afterRun(a)
	}
}

func (r *runner) reportMishap(a *attempt, finding wire.Finding) {
	if r.wanted(finding.Rule) {
		finding.Scene, finding.To = a.run.Scene(), finding.From
		r.report(a, finding)
	}
}

func (r *runner) report(a *attempt, finding wire.Finding) {
	trial := a.Trial
	if a.Complete {
		trial.Schedule = wire.Schedule{Order: trial.Schedule.Order, Deviations: a.deviations()}
	}
	finding.Trial, finding.Checksum = &trial, wire.Checksum(a.scenario.String())
	finding.Output = child.Output(wire.OutputShown)
	r.found(finding)
}

// deviations lists those that were really made, by plan or by chance.
func (a *attempt) deviations() (made []wire.Deviation) {
	for _, d := range a.Decisions {
		if d.Pick > 0 {
			made = append(made, d.Deviation)
		}
	}
	return made
}

// findStrays looks for goroutines that the submission started as it initialised.
func (r *runner) findStrays() {
	r.current = nil
	if strays := sched.Strays(); len(strays) > 0 && r.wanted(wire.NoLeaks) {
		r.found(wire.Finding{
			Rule: wire.NoLeaks, Cause: wire.Leak, Goroutines: strays,
			Message: "a goroutine started as the package initialised is still alive after every call has returned",
		})
	}
}

// stopped reports a run that cannot go on. Its goroutines cannot be ended, so the process is.
func (r *runner) stopped(stop sched.Stop) {
	a := r.current
	if a == nil || !sched.Playing() && stop.Culprit.At.Line == 0 {
		child.Must(errors.New("between runs, it " + stop.What))
	}
	a.Outcome = sched.Finish()
	a.Facts = a.run.Read(a.Outcome, true)
	r.tally.Steps += a.Steps
	if stop.SetAside {
		r.tally.SetAside = a.scenario.String()
		r.exit(wire.Abandoned)
	}
	finding := wire.Finding{
		Rule: a.blame(wire.Terminates), Cause: stop.Cause, Hint: stop.Hint, Goroutines: []wire.Goroutine{stop.Culprit},
		Message: "at " + timeline.Clock(a.Now) + " the solution " + stop.What, From: a.Now,
	}
	switch stop.Cause {
	case wire.Leftover:
		finding.Rule = wire.Isolated
	case wire.Hang:
		finding.Message, finding.Goroutines, finding.From = describeHang(a.Facts), sched.Alive(), a.LastEvent
	}
	if stop.Cause == wire.Hang || stop.Cause == wire.Runaway {
		r.judge(a)
	}
	r.reportMishap(a, finding)
	r.conclude(a)
	r.exit(wire.Died)
}

func describeHang(facts Facts) string {
	waiting := slices.Clone(facts.Unfinished)
	if len(waiting) > 3 {
		waiting = append(waiting[:2], fmt.Sprint(len(waiting)-2, " more"))
	}
	who := "the solution"
	if len(waiting) > 0 {
		who = strings.Join(waiting, ", ")
	}
	return "deadlock: " + who + " never returned, and nothing happened after " + timeline.Clock(facts.LastEvent)
}
