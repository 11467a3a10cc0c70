// Package progress works out from the history where a learner stands.
package progress

import (
	"cmp"
	"slices"
	"time"

	"example.com/inflight/grader/report"
	"example.com/inflight/internal/practice/history"
)

// Outcome is how a round ended.
type Outcome int

// The outcomes.
const (
	Unfinished Outcome = iota
	PassedInTime
	TimedOut
	PassedInOvertime
	Abandoned
)

// Round is one timed round, which may have spanned several sittings.
type Round struct {
	ID       string
	Limit    time.Duration
	FromStub bool
	// Elapsed is the time on the clock at the last record: after a pass, the time to pass.
	Elapsed  time.Duration
	Attempts int
	Hints    int
	// Missed lists the required rules that any attempt broke, in the order of first breaking.
	Missed  []string
	Outcome Outcome
	// Decided is when the round was passed in time or ran out.
	Decided time.Time
	// LastSource and LastVerdict are those of the latest attempt.
	LastSource  string
	LastVerdict report.Verdict
	// Replays are the tokens of the attempts' failures, newest first.
	Replays []string
}

// mostReplays bounds the work that old failures add to each grading.
const mostReplays = 32

// Apply takes in one of the round's records.
func (r *Round) Apply(record history.Record) {
	r.Elapsed = max(r.Elapsed, record.Elapsed.Duration())
	switch record.Kind {
	case history.Started:
		*r = Round{ID: record.Round, Limit: record.Limit.Duration(), FromStub: record.FromStub}
	case history.Attempted:
		r.Attempts++
		r.LastSource, r.LastVerdict = record.Source, record.Verdict
		r.remember(record.Replays)
		for _, rule := range record.Missed {
			if !slices.Contains(r.Missed, rule) {
				r.Missed = append(r.Missed, rule)
			}
		}
	case history.Hinted:
		r.Hints = max(r.Hints, record.Hint)
	case history.Passed:
		r.Outcome, r.Decided, r.Elapsed = PassedInTime, record.At, record.Elapsed.Duration()
	case history.TimedOut:
		r.Outcome, r.Decided = TimedOut, record.At
	case history.Overtime:
		r.Outcome, r.Elapsed = PassedInOvertime, record.Elapsed.Duration()
	case history.Abandoned:
		r.Outcome = Abandoned
	}
}

// remember keeps a failure even after it has been mended, since the next edit may bring it back.
func (r *Round) remember(replays []string) {
	var kept []string
	for _, token := range slices.Concat(replays, r.Replays) {
		if len(kept) < mostReplays && !slices.Contains(kept, token) {
			kept = append(kept, token)
		}
	}
	r.Replays = kept
}

// NextHint returns the record of the hint that follows those given, unless a kata has no more than that.
func NextHint(given, total int) (history.Record, bool) {
	return history.Record{Kind: history.Hinted, Hint: given + 1}, given < total
}

// Passed reports whether the round ended in a pass, in time or not.
func (r Round) Passed() bool { return r.Outcome == PassedInTime || r.Outcome == PassedInOvertime }

// Kata is a learner's progress in one kata.
type Kata struct {
	Learned bool
	// Hints is how many hints were given since the latest round began.
	Hints   int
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
		switch record.Kind {
		case history.Learned:
			k.Learned = true
		case history.Reviewed:
			k.Reviews = append(k.Reviews, record)
		case history.Hinted:
			k.Hints = max(k.Hints, record.Hint)
			if last := len(k.Rounds) - 1; last >= 0 && !k.Rounds[last].Passed() {
				k.Rounds[last].Apply(record)
			}
		case history.Started:
			k.Hints = 0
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

// Unfinished returns the round that can be resumed, if there is one.
func (k Kata) Unfinished() (Round, bool) {
	if len(k.Rounds) == 0 {
		return Round{}, false
	}
	last := k.Rounds[len(k.Rounds)-1]
	return last, last.Outcome == Unfinished && last.Limit > 0
}

// Solved reports whether any round ended in a pass.
func (k Kata) Solved() bool { return slices.ContainsFunc(k.Rounds, Round.Passed) }

// Best returns the fastest pass in time. Only rounds begun from the stub can be compared.
func (k Kata) Best() (best time.Duration, ok bool) {
	for _, round := range k.Rounds {
		if round.Outcome == PassedInTime && round.FromStub && (!ok || round.Elapsed < best) {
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
