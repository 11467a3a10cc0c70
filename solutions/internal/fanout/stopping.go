package fanout

import (
	"cmp"
	"slices"
	"time"

	"example.com/inflight/grader/kit"
)

// CancelledUnasked finds a task whose context ended during the call, when nothing had asked for that.
func (h *History) CancelledUnasked(rule string) *kit.Fault {
	c := h.Find(func(c *kit.Callback) bool {
		return c.SawCancel.Happened() && h.Later(h.StopAt(), c.SawCancel.At) && c.Ended.Seq < h.Call.Returned.Seq
	})
	if c == nil {
		return nil
	}
	return kit.Faultf(rule, "the context of %v ended at %v, when nothing called for that", c, c.SawCancel).
		WithHint("What can end the context that the tasks get, and when does that happen?").At(c.SawCancel)
}

// StopsOnCancel is the part of the rule cancel that is about the tasks.
func (h *History) StopsOnCancel() *kit.Fault {
	const cause = "ctx was cancelled"
	if h.Call.PreCancelled() && len(h.Callbacks) > 0 {
		return kit.Faultf("cancel", "%v started, though ctx was cancelled before the call", h.Callbacks[0]).
			WithHint("Before the first task starts, what makes sure that the context is still live?").
			At(h.Callbacks[0].Started)
	}
	if f := h.CheckDerived(h.Callbacks); f != nil || !h.Stopped() || h.StopAt() != h.CancelledAt {
		return f
	}
	late := h.LateStart(h.CancelledAt, cause)
	switch {
	case !h.StoppedByFailure():
		return cmp.Or(late, h.CheckCancelSeen(h.Callbacks, h.CancelledAt, cause))
	case late != nil && late.Event.Seq < h.Failure.Ended.Seq:
		return late // a failure at that instant answers only for what came after it
	}
	return nil
}

// LateStart finds a task that started after a stop. At the instant of the stop
// a task may still start, but not in a slot that the stop freed.
func (h *History) LateStart(stop time.Duration, cause string) *kit.Fault {
	var when string
	late := h.Find(func(c *kit.Callback) bool { return h.Later(c.Started.At, stop) })
	if late != nil {
		when = "at " + kit.Clock(late.Started.At)
	} else if late, when = h.startInFreedSlot(stop), "in a slot that this freed"; late == nil {
		return nil
	}
	return kit.Faultf("cancel", "%s at %v, yet %v started %s", cause, stop, late, when).
		WithHint("Is the stop known before a slot comes free? Once a task has a slot, what looks for a stop?").
		At(late.Started).During(stop, late.Started.At)
}

// startInFreedSlot finds a task that would have broken the limit, had those that the stop ended kept their slots.
func (h *History) startInFreedSlot(stop time.Duration) *kit.Callback {
	held := slices.Clone(h.Callbacks)
	for i, c := range held {
		// A task whose context is not the caller's has no caller to cancel.
		cancelled := c.Script.CancelsCaller && c.Call != nil
		if (c.Interrupted || cancelled || h.Failure != nil && c.Failed()) && !h.Later(stop, c.Ended.At) {
			held[i] = &kit.Callback{Started: c.Started}
		}
	}
	over := h.CheckLimit(held, int(h.Limit))
	if over == nil || h.CheckLimit(h.Callbacks, int(h.Limit)) != nil {
		return nil // with the limit broken anyway, slots mean nothing
	}
	return h.Find(func(c *kit.Callback) bool { return c.Started == over.Event })
}
