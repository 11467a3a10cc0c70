package kit

import (
	"context"
	"errors"
	"time"
)

// Cancel says how a call's context ends. The zero Cancel is never.
type Cancel struct {
	Kind CancelKind
	At   time.Duration // since the run began; not before the call arrives
}

// CancelKind is a way for a context to end.
type CancelKind int

// The ways for a context to end.
const (
	Never           CancelKind = iota
	BeforeCall                 // it is cancelled before the call
	ByCancel                   // its cancel function is called at Cancel.At
	WithCause                  // as ByCancel, with a cause
	ByDeadline                 // its deadline is Cancel.At
	AheadOfDeadline            // as ByCancel, but it also has a deadline, which the run never reaches
)

// String describes it, as in "cancelled at 5ms".
func (c Cancel) String() string {
	switch c.Kind {
	case Never:
		return "never cancelled"
	case BeforeCall:
		return "already cancelled"
	case ByDeadline:
		return "deadline at " + Clock(c.At)
	case AheadOfDeadline:
		return "cancelled at " + Clock(c.At) + ", long before its deadline"
	}
	return "cancelled at " + Clock(c.At)
}

// timed reports whether At means anything.
func (c Cancel) timed() bool { return c.Kind > BeforeCall }

// farOff is how long after its call an AheadOfDeadline context would expire.
const farOff = 100 * 365 * 24 * time.Hour

var errCause = errors.New("the caller's reason for cancelling")

type callKey struct{}

// contextFor makes a context that is never cancelled unless the call's plan says
// so, not even when the run ends: that would free a goroutine leaked on it.
func (r *Run) contextFor(call *Call) context.Context {
	ctx, cancel := context.WithCancelCause(context.WithValue(context.Background(), callKey{}, call))
	var cancels Counter
	var cause error
	record := func() {
		if cancels.Next() == 0 {
			r.stamp(&call.Cancelled)
		}
	}
	call.cancel = func() {
		record()
		cancel(cause)
	}
	wait := call.Cancel.At - r.Now()
	switch call.Cancel.Kind {
	case BeforeCall:
		call.cancel()
	case WithCause:
		cause = errCause
		fallthrough
	case ByCancel:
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
	case ByDeadline:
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
