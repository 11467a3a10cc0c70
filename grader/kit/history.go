package kit

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"
)

// Slack is how far a wait may be off, either way, so that a solution may round.
const Slack = time.Microsecond

// Moment is when something happened. The zero Moment is never.
type Moment struct {
	At time.Duration
	// Seq orders the moments of one run. Within an instant it is chance, unless one caused the other.
	Seq int
}

// Happened reports whether the moment came.
func (m Moment) Happened() bool { return m.Seq > 0 }

// Or is the moment's time, or fallback if it never came.
func (m Moment) Or(fallback time.Duration) time.Duration {
	if m.Happened() {
		return m.At
	}
	return fallback
}

// History is what was recorded in one run.
type History struct {
	Calls     []*Call     // in order of arrival; the constructor's is not among them
	Callbacks []*Callback // in order of starting

	Instance int       // as in Run
	Epoch    time.Time // what the virtual clock read as the run began
	// End is when the run ended, or was given up if Hung.
	End  time.Duration
	Hung bool
	// Slack is the constant, plus any time that the grader let pass to free a solution spinning on the clock.
	Slack time.Duration
	// PeakGoroutines is the most that the solution had alive. It is 0 under any schedule
	// but the plainest, since an interruption keeps a finished goroutine alive.
	PeakGoroutines int

	built   *Call
	backlog []string
	notes   []Entry[note]
	records []Entry[any]
}

// Later reports whether a is a later instant than b, beyond rounding.
func (h *History) Later(a, b time.Duration) bool { return a-b > h.Slack }

// Tie reports whether a and b are one instant, within rounding.
func (h *History) Tie(a, b time.Duration) bool { return (a - b).Abs() <= h.Slack }

// Between describes a span, which in a hung run may have no end.
func (h *History) Between(from, to time.Duration) string {
	if h.Hung && to >= h.End {
		return "for ever from " + Clock(from)
	}
	return "from " + Clock(from) + " to " + Clock(to)
}

// CancelledBefore reports whether the call's context may have ended before a moment.
// With a moment that never came, it reports whether the context ended at all.
func (h *History) CancelledBefore(call *Call, m Moment) bool {
	switch ended := call.Cancelled; {
	case !ended.Happened() || !m.Happened():
		return ended.Happened()
	case call.Cancel.Kind == ByDeadline:
		// A deadline is recorded by a timer of its own, anywhere within the instant.
		return !h.Later(ended.At, m.At)
	default:
		// Any other end is recorded just before it takes effect.
		return ended.Seq < m.Seq
	}
}

// Lane says whose a call or callback is. Those with one label share a row of the timeline.
type Lane struct {
	ID    int // an actor's place in its scenario, or else any number that the suite finds useful
	Label string
	Note  string // shown beside the row
}

// Call is one call of the solution by the suite.
type Call struct {
	Lane
	Cancel Cancel
	// Cancelled is recorded even after Returned. Judge it by its time, or with CancelledBefore.
	Arrived, Cancelled, Returned Moment
	Err                          error
	// Panicked is set when a callback's panic came out of the call.
	Panicked bool
	// Callbacks are those that were given this call's context, or one derived from it.
	Callbacks []*Callback

	run     *Run
	errText string
	cancel  func()
	yesOrNo bool // it was made by Player.Try
}

// Outcome describes how the call ended, to follow "returned".
func (c *Call) Outcome() string {
	switch {
	case c.Panicked:
		return "by panicking"
	case c.yesOrNo:
		return fmt.Sprint(c.Err == nil)
	case c.Err == nil:
		return "no error"
	}
	return fmt.Sprintf("the error %q", c.errText)
}

// PreCancelled reports whether its context had ended before the call.
func (c *Call) PreCancelled() bool {
	return c.Cancel.Kind == BeforeCall || c.Cancel.Kind == ByDeadline && c.Cancel.At <= c.Arrived.At
}

// ReportsCancel reports whether err is what the call may return for its cancelled context.
func (c *Call) ReportsCancel(err error) bool {
	switch c.Cancel.Kind {
	case ByDeadline:
		cancels := func(c *Callback) bool { return c.Script.CancelsCaller }
		early := c.Cancelled.Happened() && slices.ContainsFunc(c.Callbacks, cancels)
		return errors.Is(err, context.DeadlineExceeded) || early && errors.Is(err, context.Canceled)
	case WithCause:
		return errors.Is(err, context.Canceled) || errors.Is(err, errCause)
	}
	return errors.Is(err, context.Canceled)
}

// Callback is one call of the suite's code by the solution.
type Callback struct {
	Lane
	Script Script
	// Call is the call that its context derives from, or nil.
	Call                      *Call
	Started, SawCancel, Ended Moment
	// Interrupted is set when its context, not its script, ended it.
	Interrupted bool
	Panicked    bool
	Err         error // what it returned
}

// Failed reports whether it returned an error or panicked of its own accord.
func (c *Callback) Failed() bool { return !c.Interrupted && (c.Err != nil || c.Panicked) }
