package kit

import (
	"context"
	"errors"
	"fmt"
	"time"

	"example.com/inflight/grader/internal/child/sched"
)

// Script is how one call of a callback behaves. The zero Script succeeds at once.
type Script struct {
	Takes time.Duration
	// When Takes is over it panics with Panic, unless that is nil, and otherwise returns Err.
	Err   error
	Panic any
	// CancelsCaller cancels the context of the call that it serves, just before it ends.
	CancelsCaller bool

	// OnCancel is what it does if its context ends first, and Cleanup how long that takes.
	OnCancel Reaction
	Cleanup  time.Duration
}

// ErrOwn, as a Script's Err, stands for an error that no other callback returns.
var ErrOwn = errors.New("its own error")

// Reaction is what a callback does when its context ends.
type Reaction int

// The reactions.
const (
	ReturnCtxErr Reaction = iota
	ReturnNil             // it stops early, and calls that success
	ReturnOwnErr          // it stops with an error that does not mention the context
	Ignore                // it carries on with its script
)

// String describes it, as in "10ms then fails".
func (s Script) String() string {
	text := Clock(s.Takes)
	if s.CancelsCaller {
		text += " then cancels ctx"
	}
	switch err, isError := s.Panic.(error); {
	case isError:
		text += fmt.Sprintf(" then panics with %q", err)
	case s.Panic != nil:
		text += " then panics"
	case s.Err == ErrOwn:
		text += " then fails"
	case s.Err != nil:
		text += fmt.Sprintf(" then fails with %q", s.Err)
	}
	text += [...]string{
		ReturnNil: " or nil if cancelled", ReturnOwnErr: " or its own error if cancelled", Ignore: " ignoring ctx",
	}[s.OnCancel]
	if s.Cleanup > 0 && s.OnCancel != Ignore {
		text += " and " + Clock(s.Cleanup) + " to stop"
	}
	return text
}

// Callback plays a script, on the goroutine and with the context that the solution gave the callback.
func (r *Run) Callback(ctx context.Context, lane Lane, script Script) error {
	r.bubble.hold()
	defer r.bubble.release()
	if script.Err == ErrOwn {
		script.Err = errors.New(lane.Label + " failed")
	}
	c := &Callback{Lane: lane, Script: script}
	c.Call, _ = ctx.Value(callKey{}).(*Call)
	r.callbacks.add(r, c)

	sched.Await(func() { c.Interrupted = r.pass(ctx, c) })
	switch {
	case !c.Interrupted:
		c.Err, c.Panicked = script.Err, script.Panic != nil
	case script.OnCancel == ReturnCtxErr:
		c.Err = ctx.Err()
	case script.OnCancel == ReturnOwnErr:
		c.Err = errors.New(lane.Label + " was interrupted")
	}
	if script.CancelsCaller && c.Call != nil {
		c.Call.cancel()
	}
	r.stamp(&c.Ended)
	if c.Panicked {
		r.panics.Next()
		sched.ExpectPanic(script.Panic)
		panic(script.Panic)
	}
	return c.Err
}

// pass passes the script's time, and reports whether the context cut it short.
func (r *Run) pass(ctx context.Context, c *Callback) (interrupted bool) {
	script := c.Script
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
	r.stamp(&c.SawCancel)
	if script.OnCancel == Ignore {
		time.Sleep(end - r.Now())
		return false
	}
	time.Sleep(script.Cleanup)
	return true
}
