package round

import (
	"slices"

	"example.com/inflight/grader"
	"example.com/inflight/grader/report"
	"example.com/inflight/internal/practice/progress"
)

// Summary is how a sitting ended.
type Summary struct {
	Kata grader.Kata
	progress.Round
	// Stretch lists the stretch rules that the last graded save broke.
	Stretch []string
	// Notes are the grader's caveats about the last graded save.
	Notes []string
	// Before is the kata's progress without this round.
	Before progress.Kata
	// Last is the last result, and Bug that of a hunt's file as it was given. Either may be nil.
	Last, Bug *report.Result
	// Unrecorded is why part of the round is missing from the history, or nil.
	Unrecorded error
}

func (r *Round) summary() Summary {
	s := Summary{Kata: r.lock.kata, Round: r.state, Unrecorded: r.writeErr}
	if r.last != nil {
		s.Last, s.Stretch, s.Notes = &r.last.result, broken(r.last.result, false), r.last.result.Notes
	}
	if r.hunt != nil {
		s.Bug = r.hunt.failure
	}
	s.Before = r.recorded()
	s.Before.Rounds = slices.DeleteFunc(s.Before.Rounds, func(round progress.Round) bool { return round.ID == s.ID })
	return s
}
