// Package progress works out from the history where a learner stands.
package progress

import (
	"cmp"
	"slices"
	"time"

	"example.com/inflight/internal/practice/history"
)

// Kata is a learner's progress in one kata.
type Kata struct {
	Learned bool
	// Untimed is when it was first passed outside a round, or zero.
	Untimed time.Time
	// Hints are those given since the latest round began.
	Hints   Hints
	Rounds  []Round
	Reviews []history.Record
}

// Of gathers the records of one kata.
func Of(kataID string, records []history.Record) Kata {
	var k Kata
	for _, record := range records {
		if record.Kata != kataID {
			continue
		}
		if record.Untimed {
			k.Untimed = cmp.Or(k.Untimed, record.At)
			continue
		}
		switch record.Kind {
		case history.Learned:
			k.Learned = true
		case history.Reviewed:
			k.Reviews = append(k.Reviews, record)
		case history.Hinted:
			k.Hints = k.Hints.With(record)
			if last := len(k.Rounds) - 1; last >= 0 && !k.Rounds[last].Passed() {
				k.Rounds[last].Apply(record)
			}
		case history.Started:
			k.Hints = nil
			k.round(record.Round).Apply(record)
		default:
			k.round(record.Round).Apply(record)
		}
	}
	return k
}

// round finds a round or adds it, so that a pass still counts when its start line is damaged.
func (k *Kata) round(id string) *Round {
	for i := range slices.Backward(k.Rounds) {
		if k.Rounds[i].ID == id {
			return &k.Rounds[i]
		}
	}
	k.Rounds = append(k.Rounds, Round{ID: id})
	return &k.Rounds[len(k.Rounds)-1]
}

// Latest returns the latest round, if there is one.
func (k Kata) Latest() (Round, bool) {
	if len(k.Rounds) == 0 {
		return Round{}, false
	}
	return k.Rounds[len(k.Rounds)-1], true
}

// Unfinished returns the round that can be resumed, if there is one. A mock interview never can.
func (k Kata) Unfinished() (Round, bool) {
	last, _ := k.Latest()
	return last, last.Outcome == Unfinished && last.Limit > 0 && !last.Mock
}

// Solved reports whether the kata has been passed, in a round or outside one.
func (k Kata) Solved() bool {
	return !k.Untimed.IsZero() || slices.ContainsFunc(k.Rounds, Round.Passed)
}

// Best returns the fastest pass in time. Only rounds begun from the stub can be compared.
func (k Kata) Best() (best time.Duration, ok bool) { return k.fastest(Round.Comparable) }

// UnaidedBest is Best among the rounds with no hint and no pause.
func (k Kata) UnaidedBest() (best time.Duration, ok bool) { return k.fastest(Round.Unaided) }

func (k Kata) fastest(counts func(Round) bool) (best time.Duration, ok bool) {
	for _, round := range k.Rounds {
		if counts(round) && (!ok || round.Elapsed < best) {
			best, ok = round.Elapsed, true
		}
	}
	return best, ok
}

// Miss is a rule and the number of rounds in which it was broken.
type Miss struct {
	Rule   string `json:"rule"`
	Rounds int    `json:"rounds"`
}

// Misses lists the rules ever broken, the most often broken first.
func (k Kata) Misses() []Miss {
	counts := map[string]int{}
	for _, round := range k.Rounds {
		for _, rule := range round.Missed {
			counts[rule]++
		}
	}
	misses := make([]Miss, 0, len(counts))
	for rule, rounds := range counts {
		misses = append(misses, Miss{Rule: rule, Rounds: rounds})
	}
	slices.SortFunc(misses, func(a, b Miss) int {
		return cmp.Or(cmp.Compare(b.Rounds, a.Rounds), cmp.Compare(a.Rule, b.Rule))
	})
	return misses
}

// State sums up a kata in a word.
type State string

// The states.
const (
	New     State = "new"
	Learned State = "learned" // the lesson is finished, and no round begun
	Started State = "started" // a round is unfinished
	Tried   State = "tried"   // every round ended without a pass
	Passed  State = "passed"
)

// State returns the furthest state that the kata has reached.
func (k Kata) State() State {
	_, unfinished := k.Unfinished()
	switch {
	case k.Solved():
		return Passed
	case unfinished:
		return Started
	case len(k.Rounds) > 0:
		return Tried
	case k.Learned:
		return Learned
	}
	return New
}
