package kit

import (
	"fmt"
	"slices"
)

// CheckSlots is the rules limit and keeps-busy, for callbacks that share so many slots. A slot that
// goes astray after a panic or a cancellation is charged to panic or cancel. It copes with a hung run.
func (r Callers) CheckSlots(limit int) []*Fault {
	waits := make([]Wait, len(r.All))
	for i, c := range r.All {
		waits[i] = Wait{Label: c.Label, From: c.Arrived.At, To: r.WaitEnd(c)}
	}
	idle, over := r.CheckBusy(r.Callbacks, limit, waits), r.CheckLimit(r.Callbacks, limit)
	if !r.blamePanic(idle) {
		r.blameLeaver(idle)
	}
	r.blamePanic(over)
	return []*Fault{idle, over, r.freedEarly(over)}
}

// startsUnprompted is the sign of polling, which is late whatever has happened
// before: a start at an instant when nobody came or went. It is quadratic, so ask it last.
func (r Callers) startsUnprompted() bool {
	return slices.ContainsFunc(r.Callbacks, func(fn *Callback) bool {
		return !slices.ContainsFunc(r.All, func(c Caller) bool {
			return r.Tie(c.Arrived.At, fn.Started.At) || c.Callback != fn && r.Tie(c.Returned.Or(r.End), fn.Started.At)
		})
	})
}

// blamePanic charges the fault to panic, if one came before it.
func (r Callers) blamePanic(f *Fault) bool {
	panickedFirst := func(fn *Callback) bool { return fn.Panicked && !r.Later(fn.Ended.At, f.From) }
	if f == nil || !slices.ContainsFunc(r.Callbacks, panickedFirst) || r.startsUnprompted() {
		return false
	}
	f.As(rulePanic).WithHint(deferHint + " How often is its slot freed?").Message = "after a panic in fn, " + f.Message
	return true
}

// blameLeaver charges an idle slot to cancel, if a caller was cancelled before it.
func (r Callers) blameLeaver(idle *Fault) {
	if idle == nil {
		return
	}
	for _, c := range slices.Backward(r.All) {
		if at := min(c.Returned.Or(r.End), idle.From); !r.CancelledBy(c, at) || r.Later(c.Arrived.At, at) {
			continue
		}
		if r.startsUnprompted() {
			return
		}
		idle.As(ruleCancel).On(c.Label).Message = fmt.Sprintf("after %s was cancelled, %s", c.Label, idle.Message)
		idle.Hint = "A caller who leaves may still be in line, or may just have been handed a slot. Who passes it on?"
		if c.Callback != nil {
			idle.Hint = "When fn ends, is its slot passed on whatever became of its context?"
		}
		return
	}
}

// freedEarly finds the limit broken at the instant that a running callback was cancelled, which breaks cancel too.
func (r Callers) freedEarly(over *Fault) *Fault {
	if over == nil {
		return nil
	}
	return r.Each(func(c Caller) *Fault {
		fn, at := c.Callback, over.From
		running := fn != nil && r.Later(at, fn.Started.At) && r.Later(fn.Ended.Or(r.End), at)
		if !running || !fn.SawCancel.Happened() || !r.Tie(fn.SawCancel.At, at) ||
			!r.CancelledBy(c, min(c.Returned.Or(r.End), at)) {
			return nil
		}
		return Faultf(ruleCancel, "%v was cancelled but still running, and %s", c, over.Message).
			WithHint("Cancelling asks fn to stop. It is in its slot until it has.").At(over.Event).On(over.Lanes...)
	})
}
