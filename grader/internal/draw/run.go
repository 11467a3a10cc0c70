// Package draw turns the record of a run into a timeline, and its events into words. It judges nothing.
package draw

import (
	"time"

	"example.com/inflight/grader/timeline"
)

// Run is what there is to show of one run.
type Run struct {
	Built     *Call // the constructor's call, if the kata has one
	Calls     []Call
	Callbacks []Callback
	Transfers []Transfer
	Notes     []Note
	// Backlog labels the tasks that wait from the start, and Unfinished the calls that never returned.
	Backlog, Unfinished []string

	LastEvent time.Duration
	Hung      bool
	Slack     time.Duration // times that differ by no more are one instant
}

func (r *Run) later(a, b time.Duration) bool { return a-b > r.Slack }

// Moment is when something happened, and its place among the run's events. The zero Moment is never.
type Moment struct {
	At  time.Duration
	Seq int
}

func (m Moment) happened() bool { return m.Seq > 0 }

func (m Moment) or(fallback time.Duration) time.Duration {
	if m.happened() {
		return m.At
	}
	return fallback
}

// Result is how a call or a callback ended.
type Result string

// The results, as a step of a timeline shows them.
const (
	OK       Result = "ok"
	Failed   Result = "failed"
	Panicked Result = "panicked"
	Refused  Result = "refused"
)

// Call is a call of the solution.
type Call struct {
	ID                           int // orders the lanes
	Label, Note                  string
	Arrived, Cancelled, Returned Moment
	Result                       Result
	Outcome                      string // follows "returns"
	// Plan is how the scenario has its context end, as in "deadline at 5ms", or is empty.
	Plan    string
	Expired bool // it was the deadline that ended it
}

// Callback is a call of the suite by the solution.
type Callback struct {
	Label, Note               string
	Started, SawCancel, Ended Moment
	Result                    Result
	Error                     string
	Interrupted               bool // its context ended it
	SharesLane                bool // with its call, which shows any cancellation already
}

// Note is any other step.
type Note struct {
	Moment
	Label, Text string
	Mark        timeline.MarkKind // or none
	Lasts       time.Duration
}

// Focus is the span and the lanes that a fault is about.
type Focus struct {
	From, To time.Duration
	Lanes    []string
	Event    Moment // the one that broke the rule, if that is known
}
