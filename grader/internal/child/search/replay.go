package search

import (
	"slices"

	"example.com/inflight/grader/internal/child"
	"example.com/inflight/grader/internal/child/sched"
	"example.com/inflight/grader/internal/wire"
)

const (
	// Of a longer run, the steps around the first fault are sent, and those at the end.
	stepsAround, stepsAtEnd = 1500, 500
	mostPrinted             = 1 << 20
)

// replay runs one trial step by step, and reports every rule that it breaks.
func replay(r *runner, trial wire.Trial) {
	scenario, ok := r.suite.Scenario(trial.Case)
	if !ok {
		return
	}
	var findings []wire.Finding
	r.traced = true
	r.wanted = func(rule string) bool {
		return !slices.ContainsFunc(findings, func(f wire.Finding) bool {
			return f.Rule == rule && f.Cause == wire.Violation
		})
	}
	r.found = func(finding wire.Finding) { findings = append(findings, finding) }
	r.afterRun = func(a *attempt) {
		trace := a.trace(findings)
		for i := range findings {
			child.Send(wire.Message{Finding: &findings[i]})
		}
		child.Send(wire.Message{Trace: trace})
	}
	r.begin(wire.Begin{Scenario: scenario.String()})
	r.findStrays()
	r.try(scenario, trial, wire.Plain)
}

// stepOf finds an event in the journal, from 1. It is 0 if the run was not traced.
func stepOf(event int) int {
	entries, _ := sched.Journal()
	return 1 + slices.IndexFunc(entries, func(e sched.Entry) bool { return e.Kind == wire.Event && e.Count == event })
}

// trace describes the journal, and points the findings at the steps that it keeps.
func (a *attempt) trace(findings []wire.Finding) *wire.Trace {
	trace := &wire.Trace{Scene: *a.run.Scene(), Origins: map[int]wire.Origin{}}
	made := a.deviations()
	for _, d := range a.Schedule.Deviations {
		if a.Complete && d.Nth != wire.Always && !slices.Contains(made, d) {
			trace.Missed = append(trace.Missed, d)
		}
	}

	entries, origins := sched.Journal()
	centre := 0
	if len(findings) > 0 {
		centre = findings[0].Step
	}
	events, output, printed := a.run.Events(), child.Output(mostPrinted), 0
	moved := map[int]int{}
	for i, e := range entries {
		near := max(i-centre, centre-i) < stepsAround || i >= len(entries)-stepsAtEnd
		if !near && !slices.ContainsFunc(findings, func(f wire.Finding) bool { return f.Step == i+1 }) {
			if len(trace.Steps) == 0 || trace.Steps[len(trace.Steps)-1].Kind != wire.Skipped {
				skipped := wire.Step{Goroutine: e.Goroutine, Kind: wire.Skipped, At: e.At, Point: wire.NoPoint}
				trace.Steps = append(trace.Steps, skipped)
			}
			trace.Steps[len(trace.Steps)-1].Count++
			continue
		}
		if e.Kind == wire.Event {
			e.Lane, e.Text, e.Count = events[e.Count].Lane, events[e.Count].Text, 0
		}
		trace.Steps = append(trace.Steps, e.Step)
		moved[i+1] = len(trace.Steps)
		if end := min(int(e.Printed), len(output)); end > printed {
			trace.Steps = append(trace.Steps, wire.Step{
				Goroutine: e.Goroutine, Kind: wire.Printed, At: e.At, Point: e.Point, Text: output[printed:end],
			})
			printed = end
		}
		if e.Goroutine < len(origins) {
			trace.Origins[e.Goroutine] = origins[e.Goroutine]
		}
	}
	for i := range findings {
		findings[i].Step = moved[findings[i].Step]
	}
	return trace
}
