package sim

import (
	"context"
	"errors"
	"fmt"
	"time"

	"example.com/inflight/grader/timeline"
)

// CallPlan is a call that a scenario makes.
type CallPlan struct {
	ID    int    // the suite's own number for it
	Label string // its lane on the timeline
	Note  string // shown beside the lane
	// At is when it arrives: at once, if that has passed.
	At     time.Duration
	Cancel Cancel
}

// Cancel says how a call's context ends. The zero Cancel is never.
type Cancel struct {
	Kind CancelKind
	At   time.Duration // since the run began; not before the call arrives
}

// CancelKind is a way for a context to end.
type CancelKind int

// The kinds of cancellation.
const (
	Never     CancelKind = iota
	Before               // it is cancelled before the call
	Plain                // its cancel function is called at Cancel.At
	WithCause            // as Plain, with a cause
	Deadline             // its deadline is Cancel.At
	// AheadOfDeadline is as Plain, but the context also has a deadline, which the run never reaches.
	AheadOfDeadline
)

// farOff is how long after its call an AheadOfDeadline context would expire.
const farOff = 100 * 365 * 24 * time.Hour

// String words the cancellation for a scenario's description.
func (c Cancel) String() string {
	switch c.Kind {
	case Never:
		return "never cancelled"
	case Before:
		return "already cancelled"
	case Deadline:
		return "deadline at " + timeline.Clock(c.At)
	case AheadOfDeadline:
		return "cancelled at " + timeline.Clock(c.At) + ", long before its deadline"
	}
	return "cancelled at " + timeline.Clock(c.At)
}

var errCause = errors.New("the caller's reason for cancelling")

type callKey struct{}

// Construct records the call of a kata's constructor, and reports whether it
// succeeded. An error breaks bad-args, unless the scenario is Only for that rule.
func (r *Run) Construct(construct func() error) bool {
	call := &Call{CallPlan: CallPlan{Label: "New"}}
	r.built = call
	r.mark(&call.Arrived)
	r.finish(call, construct())
	return call.Err == nil
}

// Call waits for plan.At, then calls the submission on this goroutine and
// returns its error. Use Go for calls that overlap.
func (r *Run) Call(plan CallPlan, invoke func(context.Context) error) error {
	if plan.Label == Label(plan.ID) {
		r.name("caller ", plan.Label)
	} else {
		r.name("", plan.Label)
	}
	if plan.At > r.Now() {
		r.SleepUntil(plan.At)
	}
	call := &Call{CallPlan: plan, run: r}
	ctx := r.contextFor(call)
	r.calls.Add(r, call)
	defer func() {
		// Whether a callback's panic may reach the caller is for the rules to say.
		if r.panics.Add(0) > 0 && recover() != nil {
			call.Panicked = true
			r.finish(call, nil)
		}
	}()
	r.finish(call, invoke(ctx))
	return call.Err
}

func (r *Run) finish(call *Call, err error) {
	if call.Err = err; err != nil {
		call.errText = fmt.Sprintf("%.120s", fmt.Sprint(err))
	}
	r.mark(&call.Returned)
}

// contextFor makes a context that is never cancelled unless the plan says so,
// not even when the run ends: that would free a goroutine leaked on it.
func (r *Run) contextFor(call *Call) context.Context {
	ctx, cancel := context.WithCancelCause(context.WithValue(context.Background(), callKey{}, call))
	var cancels Counter
	var cause error
	record := func() {
		if cancels.Next() == 0 {
			r.mark(&call.Cancelled)
		}
	}
	call.cancel = func() {
		record()
		cancel(cause)
	}
	wait := call.Cancel.At - r.Now()
	switch call.Cancel.Kind {
	case Before:
		call.cancel()
	case WithCause:
		cause = errCause
		fallthrough
	case Plain:
		time.AfterFunc(wait, func() {
			r.name("cancel of ", call.Label)
			call.cancel()
		})
	case AheadOfDeadline:
		var stop context.CancelFunc
		ctx, stop = context.WithTimeout(ctx, farOff)
		time.AfterFunc(wait, func() {
			r.name("cancel of ", call.Label)
			call.cancel()
			stop()
		})
	case Deadline:
		var stop context.CancelFunc
		ctx, stop = context.WithTimeout(ctx, wait)
		time.AfterFunc(wait, func() {
			r.name("deadline of ", call.Label)
			record()
			<-ctx.Done()
			stop()
		})
	}
	return ctx
}

// Outcome words how the call ended, to follow "returned".
func (c *Call) Outcome() string {
	switch {
	case c.Panicked:
		return "by panicking"
	case c.Err == nil:
		return "no error"
	}
	return fmt.Sprintf("the error %q", c.errText)
}
