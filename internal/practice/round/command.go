package round

import (
	"slices"
	"time"

	"example.com/inflight/grader/report"
)

// Command is a request from the learner: an Action, a HintFor or a Guess. Any of them starts a clock that waits.
type Command interface{ applyTo(*Round) }

// Action is a command that needs no more said.
type Action int

// The actions.
const (
	Begin Action = iota
	TogglePause
	GradeNow
	GiveUp // ends a hunt, for its answer
)

// HintFor asks for a hint on one of the rules that are failing. Any other name stands for the first of them.
type HintFor string

func (r *Round) obey(command Command) {
	if r.reading.waiting {
		if r.begin(false); command == TogglePause {
			return
		}
	}
	command.applyTo(r)
}

func (a Action) applyTo(r *Round) {
	switch a {
	case TogglePause:
		if r.clock.stopped() {
			r.clock.start()
		} else if !r.timeIsUp() && !r.state.Mock {
			r.clock.stop()
			r.state.Paused = true
			r.lastCheckpoint = time.Time{} // so that the stopped clock is saved at once
		}
	case GradeNow:
		r.regrade = !r.grading && !r.clock.stopped()
	case GiveUp:
		if r.hunt != nil {
			r.hunt.givenUp = true
		}
	}
}

func (rule HintFor) applyTo(r *Round) {
	if r.state.Mock || r.withholds() {
		return
	}
	var failing string
	if r.last != nil {
		if failures := Failures(r.last.result); len(failures) > 0 {
			asked := slices.IndexFunc(failures, func(c report.Check) bool { return c.Rule == string(rule) })
			failing = failures[max(asked, 0)].Rule
		}
	}
	r.countOutsideHints()
	if record, ok := r.state.Hints.Next(r.Hints, r.lock.kata.Teaching().Rule(failing)); ok {
		r.record(record)
	}
}
