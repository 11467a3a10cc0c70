package history

import (
	"errors"
	"fmt"
	"time"

	"example.com/inflight/grader/report"
)

// Version is the format that this program writes, and the newest that it reads.
const Version = 1

// Record is one line of the history. Its Kind says which fields are set.
// The format grows by fields and never by kinds, as an older kata takes an unknown kind for damage.
type Record struct {
	Version int       `json:"v"`
	At      time.Time `json:"at"`
	Kind    Kind      `json:"kind"`
	Kata    string    `json:"kata"` // its ID

	Round    string         `json:"round,omitempty"`
	Limit    Millis         `json:"limit_ms,omitempty"`
	FromStub bool           `json:"from_stub,omitempty"`
	Elapsed  Millis         `json:"elapsed_ms,omitempty"`
	Verdict  report.Verdict `json:"verdict,omitempty"`
	Missed   []string       `json:"missed,omitempty"`
	Source   string         `json:"source,omitempty"`
	Replays  []string       `json:"replays,omitempty"`

	Hint   int    `json:"hint,omitempty"`
	Card   string `json:"card,omitempty"`
	Rating Rating `json:"rating,omitempty"`

	Terms
	// Found says how some of the Missed rules' failures were found.
	Found map[string]Finding `json:"found,omitempty"`
	// Paused marks a pass that was worked on with the clock stopped, and Untimed one that had no round.
	Paused  bool `json:"paused,omitempty"`
	Untimed bool `json:"untimed,omitempty"`
	// Rule is the failing rule that a hint spoke to.
	Rule string `json:"rule,omitempty"`
	// Reveal marks the showing of a hunt's failure, after any Guess. Spotted is set if that was right.
	Reveal  bool   `json:"reveal,omitempty"`
	Guess   string `json:"guess,omitempty"`
	Spotted bool   `json:"spotted,omitempty"`
}

// Terms are what a round is played under, from its start to its end.
type Terms struct {
	Strict     bool   `json:"strict,omitempty"`
	StdlibOnly bool   `json:"stdlib_only,omitempty"`
	Mock       bool   `json:"mock,omitempty"`
	Hunt       string `json:"hunt,omitempty"` // its ID
}

// Finding is how a rule's failure was found, where that says more than the rule does.
type Finding string

// The findings.
const (
	ByPause Finding = "pause"   // a goroutine had to be paused between two steps
	Follows Finding = "follows" // it is an effect of another rule's failure
)

// Kind says what a record stands for.
type Kind string

// The kinds of record, and the fields that each sets.
const (
	Started   Kind = "start"         // Round, Limit, FromStub, Terms
	Attempted Kind = "attempt"       // Round, Elapsed, Verdict, Missed, Found, Source, Replays
	Left      Kind = "leave"         // Round, Elapsed
	Passed    Kind = "pass"          // Round, Elapsed, Paused, Untimed
	TimedOut  Kind = "timeout"       // Round, Elapsed, Verdict, Missed
	Overtime  Kind = "overtime-pass" // Round, Elapsed
	Abandoned Kind = "abandon"       // Round
	Hinted    Kind = "hint"          // Hint (from 1), Rule, Reveal, Guess, Spotted
	Learned   Kind = "lesson"
	Reviewed  Kind = "review" // Card, Rating
)

// Rating is how well a card was recalled.
type Rating string

// The ratings, from worst to best.
const (
	Again Rating = "again"
	Hard  Rating = "hard"
	Good  Rating = "good"
	Easy  Rating = "easy"
)

// Millis is a duration as the file stores it.
type Millis int64

// longest is far beyond any round, and far from overflowing a time.Duration.
const longest = Millis(365 * 24 * time.Hour / time.Millisecond)

// InMillis converts a duration for storing.
func InMillis(d time.Duration) Millis { return Millis(d.Milliseconds()) }

// Duration converts a stored duration back.
func (m Millis) Duration() time.Duration { return time.Duration(m) * time.Millisecond }

func (r Record) validate() error {
	if r.Version != Version || r.At.IsZero() || r.Kata == "" {
		return errors.New("it lacks a version, a time or a kata")
	}
	if r.Elapsed < 0 || r.Elapsed > longest || r.Limit < 0 || r.Limit > longest {
		return errors.New("a duration is out of range")
	}
	var complete bool
	switch r.Kind {
	case Started:
		complete = r.Round != "" && r.Limit > 0
	case Attempted, Left, Passed, TimedOut, Overtime, Abandoned:
		complete = r.Round != ""
	case Hinted:
		complete = r.Hint > 0
	case Learned:
		complete = true
	case Reviewed:
		complete = r.Card != "" && (r.Rating == Again || r.Rating == Hard || r.Rating == Good || r.Rating == Easy)
	default:
		return errors.New("its kind is unknown")
	}
	if !complete {
		return fmt.Errorf("it is an incomplete %s record", r.Kind)
	}
	return nil
}
