package engine

import (
	"encoding/json"
	"strings"

	"example.com/inflight/grader/internal/wire"
)

// transcript is what one child said.
type transcript struct {
	started  bool
	hello    *wire.Hello
	begun    []wire.Begin
	tallies  []wire.Tally
	findings []finding
	trace    *wire.Trace
	end      wire.End
	// lastTrial is the run that it was in when it ended, if it had begun any.
	lastTrial *wire.Trial
}

// finding is a broken rule.
type finding struct {
	wire.Finding
	// unit is the part of the job in which it was found, and parts is how many that child had begun.
	unit, parts int
	raceLog     string
}

// readTranscript skips what it cannot read: a child may die in mid-line.
func readTranscript(results, trial string) transcript {
	var t transcript
	for line := range strings.Lines(results) {
		var m wire.Message
		if json.Unmarshal([]byte(line), &m) != nil {
			continue
		}
		switch {
		case m.Started:
			t.started = true
		case m.Hello != nil:
			t.hello = m.Hello
		case m.Begin != nil:
			t.begun = append(t.begun, *m.Begin)
		case m.Tally != nil:
			t.tallies = append(t.tallies, *m.Tally)
		case m.Finding != nil:
			t.add(*m.Finding)
		case m.Trace != nil:
			t.trace = m.Trace
		case m.End != 0:
			t.end = m.End
		}
	}
	if last, _, ok := wire.DecodeTrial([]byte(trial)); ok {
		t.lastTrial = &last
	}
	return t
}

func (t *transcript) add(f wire.Finding) {
	t.findings = append(t.findings, finding{Finding: f, unit: t.last().Unit, parts: len(t.begun)})
}

// last is the part of the job that was under way at the end.
func (t *transcript) last() wire.Begin {
	if len(t.begun) == 0 {
		return wire.Begin{}
	}
	return t.begun[len(t.begun)-1]
}

func (t *transcript) steps() (total int) {
	for _, tally := range t.tallies {
		total += tally.Steps
	}
	return total
}

// purpose is what a case's scenario was written for, if it is a named one.
func purpose(hello *wire.Hello, c wire.Case) wire.Purpose {
	if hello == nil || c.Source != wire.Named || c.Index < 0 || c.Index >= len(hello.Named) {
		return wire.Purpose{}
	}
	return hello.Named[c.Index]
}

// addCrash charges a death that the child could not report to the run that it interrupted.
func (t *transcript) addCrash(crash wire.Finding) {
	if crash.Trial = t.lastTrial; crash.Trial == nil {
		crash.Message = "while its package initialises, " + crash.Message
	} else if named := purpose(t.hello, crash.Trial.Case); named.Alone && crash.Cause != wire.Leftover {
		crash.Rule = named.For
	}
	if scenario := t.last().Scenario; scenario != "" {
		crash.Scene, crash.Checksum = &wire.Scene{Scenario: scenario}, wire.Checksum(scenario)
	}
	t.add(crash)
	t.end = wire.Died
}
