package progress

import (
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
	history.Terms
	Began time.Time
	// Elapsed is the time on the clock at the last record: after a pass, the time to pass.
	Elapsed  time.Duration
	Attempts int
	Hints    Hints
	// Paused is set if the clock was stopped on the way, by a pause or between two sittings.
	Paused bool
	// Missed lists the required rules that any attempt broke, in the order of first breaking.
	Missed []string
	// Slips are the same failures, but for those that only followed from another.
	Slips   []Slip
	Outcome Outcome
	// Decided is when the round was passed in time or ran out.
	Decided time.Time
	// LastSource and LastVerdict are those of the latest attempt.
	LastSource  string
	LastVerdict report.Verdict
	// Replays are the tokens of the attempts' failures, newest first.
	Replays []string
	// Revealed is set once a hunt's failure has been shown. Guess is the rule named before that, if any.
	Revealed bool
	Guess    string
	Spotted  bool
}

// Slip is a broken rule, and whether a goroutine had to be paused to break it.
type Slip struct {
	Rule    string
	ByPause bool
}

// mostReplays bounds the work that old failures add to each grading.
const mostReplays = 32

// Apply takes in one of the round's records.
func (r *Round) Apply(record history.Record) {
	r.Elapsed = max(r.Elapsed, record.Elapsed.Duration())
	switch record.Kind {
	case history.Started:
		*r = Round{ID: record.Round, Limit: record.Limit.Duration(), FromStub: record.FromStub}
		r.Terms, r.Began = record.Terms, record.At
	case history.Attempted:
		r.Attempts++
		r.LastSource, r.LastVerdict = record.Source, record.Verdict
		r.remember(record.Replays)
		for _, rule := range record.Missed {
			if !slices.Contains(r.Missed, rule) {
				r.Missed = append(r.Missed, rule)
			}
			slip := Slip{Rule: rule, ByPause: record.Found[rule] == history.ByPause}
			if record.Found[rule] != history.Follows && !slices.Contains(r.Slips, slip) {
				r.Slips = append(r.Slips, slip)
			}
		}
	case history.Hinted:
		if r.Hints = r.Hints.With(record); record.Reveal {
			r.Revealed, r.Guess, r.Spotted = true, record.Guess, record.Spotted
		}
	case history.Left:
		r.Paused = r.Paused || record.Elapsed > 0
	case history.Passed:
		r.Paused = r.Paused || record.Paused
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

// Passed reports whether the round ended in a pass, in time or not.
func (r Round) Passed() bool { return r.Outcome == PassedInTime || r.Outcome == PassedInOvertime }

// Comparable reports whether the round's time can be a personal best.
func (r Round) Comparable() bool { return r.Outcome == PassedInTime && r.FromStub }

// Unaided reports whether it can be the unaided best too.
func (r Round) Unaided() bool { return r.Comparable() && len(r.Hints) == 0 && !r.Paused }
