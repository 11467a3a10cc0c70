// Package timeline holds the picture of one run. The suite fills it in and the
// renderers draw it, so it depends on neither.
package timeline

import (
	"math"
	"strconv"
	"time"
)

// Timeline shows one run on the virtual clock, which starts at zero.
type Timeline struct {
	End    time.Duration `json:"end"`
	Lanes  []Lane        `json:"lanes"`
	Hidden int           `json:"hidden,omitempty"` // lanes left out to fit a screen
	Fault  *Window       `json:"fault,omitempty"`  // when the rule was broken
	Steps  []Step        `json:"steps,omitempty"`
	// Endless is set when the run hung. What lasts until End would last for ever.
	Endless bool `json:"endless,omitempty"`
}

// Window is a stretch of time. It is an instant when From equals To.
type Window struct {
	From time.Duration `json:"from"`
	To   time.Duration `json:"to"`
}

// Lane is the life of one task or caller.
type Lane struct {
	Label string `json:"label"`
	Spans []Span `json:"spans,omitempty"`
	Marks []Mark `json:"marks,omitempty"`
	Note  string `json:"note,omitempty"`
}

// Span is a window spent in one state. A later span is drawn over an earlier one.
type Span struct {
	Window
	State State `json:"state"`
}

// State is what a lane is doing.
type State string

// The states of a lane.
const (
	Waiting State = "waiting"
	Running State = "running"
)

// Mark is something that happened to a lane in an instant.
type Mark struct {
	At   time.Duration `json:"at"`
	Kind MarkKind      `json:"kind"`
}

// MarkKind says what a Mark stands for.
type MarkKind string

// The kinds of mark.
const (
	Succeeded MarkKind = "succeeded" // a call returned no error, or a limiter admitted it
	Failed    MarkKind = "failed"    // a call or a task returned an error, or panicked
	Cancelled MarkKind = "cancelled" // the caller's context was cancelled
	Refused   MarkKind = "refused"   // a call answered no, which is not an error
)

// Step is one event, and how things stand just after it.
type Step struct {
	At      time.Duration `json:"at"`
	Text    string        `json:"text"`
	Running []string      `json:"running,omitempty"`
	Waiting []string      `json:"waiting,omitempty"`
	Results []string      `json:"results,omitempty"` // outcomes so far, in input order
	Broke   bool          `json:"broke,omitempty"`   // this event broke the rule
}

// Clock describes a virtual time or wait, to the microsecond: finer differences
// are rounding, which no rule judges.
func Clock(d time.Duration) string {
	d = d.Round(time.Microsecond)
	if d.Abs() >= 10*time.Second {
		return d.String()
	}
	ms := math.Round(float64(d)/float64(time.Microsecond)) / 1000
	return strconv.FormatFloat(ms, 'f', -1, 64) + "ms"
}
