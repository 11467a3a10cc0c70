package sim

import (
	"context"
	"time"

	"example.com/inflight/grader/internal/child/sched"
)

// Script is how one call of a callback behaves.
type Script struct {
	ID    int    // the suite's own number for it
	Label string // its lane on the timeline, which a call may share
	Note  string // shown beside the lane
	Takes time.Duration
	// Err is returned, or else it Panics, when Takes is over.
	Err    error
	Panics bool
	// CancelsCaller cancels the context of the call that it serves, just before it ends.
	CancelsCaller bool

	// OnCancel is what it does if its context ends first, and Cleanup how long that takes.
	OnCancel Reaction
	Cleanup  time.Duration
}

// Reaction is what a callback does when its context ends.
type Reaction int

// The reactions.
const (
	ReturnCtxErr Reaction = iota
	ReturnNil             // it stops early, and calls that success
	ReturnOwnErr          // it stops with an error that does not mention the context
	Ignore                // it carries on with its script
)

// scriptedPanic is neither an error nor a string, to catch a recovery that assumes either.
type scriptedPanic struct{ Callback string }

type interruptedError struct{ label string }

func (e *interruptedError) Error() string { return e.label + " was interrupted" }

// Work plays a callback, on the goroutine and with the context that the submission gave it.
func (r *Run) Work(ctx context.Context, script Script) error {
	r.bubble.hold()
	defer r.bubble.release()
	work := &Work{Script: script}
	work.Caller, _ = ctx.Value(callKey{}).(*Call)
	r.works.Add(r, work)

	sched.Await(func() { work.Interrupted = r.spend(ctx, work) })
	switch {
	case !work.Interrupted:
		work.Err, work.Panicked = script.Err, script.Panics
	case script.OnCancel == ReturnCtxErr:
		work.Err = ctx.Err()
	case script.OnCancel == ReturnOwnErr:
		work.Err = &interruptedError{script.Label}
	}
	if script.CancelsCaller && work.Caller != nil {
		work.Caller.cancel()
	}
	r.mark(&work.Ended)
	if work.Panicked {
		r.panics.Next()
		panic(scriptedPanic{script.Label})
	}
	return work.Err
}

// spend passes the script's time, and reports whether the context cut it short.
func (r *Run) spend(ctx context.Context, work *Work) (interrupted bool) {
	script := work.Script
	end := r.Now() + script.Takes
	if ctx.Err() == nil {
		if script.Takes <= 0 {
			return false
		}
		timer := time.NewTimer(script.Takes)
		defer timer.Stop()
		select {
		case <-timer.C:
			return false
		case <-ctx.Done():
		}
	}
	r.mark(&work.SawCancel)
	if script.OnCancel == Ignore {
		time.Sleep(end - r.Now())
		return false
	}
	time.Sleep(script.Cleanup)
	return true
}
