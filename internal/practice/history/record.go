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
}

// Kind says what a record stands for.
type Kind string

// The kinds of record, and the fields that each sets.
const (
	Started   Kind = "start"         // Round, Limit, FromStub
	Attempted Kind = "attempt"       // Round, Elapsed, Verdict, Missed, Source, Replays
	Left      Kind = "leave"         // Round, Elapsed
	Passed    Kind = "pass"          // Round, Elapsed
	TimedOut  Kind = "timeout"       // Round, Elapsed, Verdict, Missed
	Overtime  Kind = "overtime-pass" // Round, Elapsed
	Abandoned Kind = "abandon"       // Round
	Hinted    Kind = "hint"          // Hint, from 1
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
