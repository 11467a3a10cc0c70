package sim

import (
	"context"
	"errors"
	"slices"
	"time"
)

// Slack is how far the contracts let one wait be off, either way.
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

// History is what the harness recorded in one run.
type History struct {
	Built *Call   // the constructor's call, if the kata has one
	Calls []*Call // in order of arrival
	Works []*Work // in order of starting
	notes []Entry[note]

	// Epoch is the virtual wall-clock time at which the run began.
	Epoch time.Time
	// End is when the run ended, or was given up if Hung.
	End  time.Duration
	Hung bool
	// Slack is the contract's, plus whatever the clock was nudged by.
	Slack time.Duration
	// PeakGoroutines is the most that the submission had alive. It is 0 under any schedule
	// but the plainest, since a pre-emption keeps a finished goroutine alive.
	PeakGoroutines int
}

// Later reports whether a is a later instant than b, beyond rounding.
func (h *History) Later(a, b time.Duration) bool { return a-b > h.Slack }

// Tie reports whether a and b are one instant, within rounding.
func (h *History) Tie(a, b time.Duration) bool { return (a - b).Abs() <= h.Slack }

// Call is one call of the submission by the scenario.
type Call struct {
	CallPlan
	// Cancelled is recorded even after Returned. Judge it by its time, not its Seq.
	Arrived, Cancelled, Returned Moment
	Err                          error
	// Panicked is set when a callback's panic came out of the call.
	Panicked bool
	// Works are the callbacks that were given this call's context, or one derived from it.
	Works []*Work

	run     *Run
	errText string
	cancel  func()
}

// ReportsCancel reports whether err is what a call may return for its cancelled context.
func (c *Call) ReportsCancel(err error) bool {
	switch c.Cancel.Kind {
	case Deadline:
		early := c.Cancelled.Happened() && slices.ContainsFunc(c.Works, func(w *Work) bool { return w.Script.CancelsCaller })
		return errors.Is(err, context.DeadlineExceeded) || early && errors.Is(err, context.Canceled)
	case WithCause:
		return errors.Is(err, context.Canceled) || errors.Is(err, errCause)
	}
	return errors.Is(err, context.Canceled)
}

// Work is one call of the scenario's callback by the submission.
type Work struct {
	Script Script
	// Caller is the call that its context derives from, or nil.
	Caller                    *Call
	Started, SawCancel, Ended Moment
	// Interrupted is set when its context, not its script, ended it.
	Interrupted bool
	Panicked    bool
	Err         error // what it returned
}

// Failed reports whether it returned an error or panicked of its own accord.
func (w *Work) Failed() bool { return !w.Interrupted && (w.Err != nil || w.Panicked) }
