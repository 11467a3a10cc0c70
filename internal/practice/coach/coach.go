// Package coach reads a learner's whole history: how they are getting on, which mistakes they repeat, and which
// hunt, drill or interview should come next. It goes by rules and by how failures were found, and never reads code.
package coach

import (
	"slices"

	"example.com/inflight/grader"
	"example.com/inflight/internal/practice/history"
	"example.com/inflight/internal/practice/progress"
	"example.com/inflight/internal/practice/workspace"
)

// Learner is a learner's record in each kata, in learning order.
type Learner []Record

// Record is a learner's rounds and hunts of one kata.
type Record struct {
	Kata            grader.Kata
	Progress, Hunts progress.Kata
}

// Of gathers the katas' records.
func Of(katas []grader.Kata, records []history.Record) Learner {
	learner := make(Learner, len(katas))
	for i, kata := range katas {
		learner[i] = Record{
			Kata: kata, Progress: progress.Of(kata.ID(), records), Hunts: progress.Of(workspace.HuntKey(kata), records),
		}
	}
	return learner
}

// met reports whether the learner knows the kata's brief.
func (r Record) met() bool { return r.Progress.State() != progress.New }

// played is a round and its kata.
type played struct {
	progress.Round
	of Record
}

// rounds lists every round, the oldest first.
func (l Learner) rounds() []played {
	var all []played
	for _, record := range l {
		for _, round := range record.Progress.Rounds {
			all = append(all, played{round, record})
		}
	}
	slices.SortStableFunc(all, func(a, b played) int { return a.Began.Compare(b.Began) })
	return all
}

func count[T any](items []T, match func(T) bool) (n int) {
	for _, item := range items {
		if match(item) {
			n++
		}
	}
	return n
}

// oneIf counts a property. In a rank, it puts what has the property after what has not.
func oneIf(property bool) int {
	if property {
		return 1
	}
	return 0
}
