package round

import (
	"slices"
	"time"

	"example.com/inflight/grader"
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
	// Best is the personal best before this round, if HasBest.
	Best    time.Duration
	HasBest bool
	// Unrecorded is why part of the round is missing from the history, or nil.
	Unrecorded error
}

func (r *Round) summary() Summary {
	s := Summary{Kata: r.lock.kata, Round: r.state, Unrecorded: r.writeErr}
	if r.last != nil {
		s.Stretch, s.Notes = broken(r.last.result, false), r.last.result.Notes
	}
	before := r.recorded()
	before.Rounds = slices.DeleteFunc(before.Rounds, func(round progress.Round) bool { return round.ID == s.ID })
	s.Best, s.HasBest = before.Best()
	return s
}

// NewBest reports whether the round set the personal best.
func (s Summary) NewBest() bool {
	return s.Outcome == progress.PassedInTime && s.FromStub && (!s.HasBest || s.Elapsed < s.Best)
}
