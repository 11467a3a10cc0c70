package kit

import "cmp"

// CheckCancel is the rule cancel. A caller whose context has ended takes nothing, and one who waits
// leaves at once with the context's error. A callback that has started sees the cancellation,
// and its caller waits for it. It copes with a hung run.
func (r Callers) CheckCancel() *Fault {
	return cmp.Or(r.waitersLeave(), r.runningSeeCancel())
}

func (r Callers) waitersLeave() *Fault {
	return r.Each(func(c Caller) *Fault { return cmp.Or(r.takesNothing(c), r.CheckLeaves(c), r.reportsCancel(c)) })
}

// cancelledInCall reports whether its context ended no later than its return. What comes after is not its concern.
func (r Callers) cancelledInCall(c Caller) bool {
	return c.Cancelled.Happened() && !r.Later(c.Cancelled.At, c.Returned.Or(r.End))
}

func (r Callers) takesNothing(c Caller) *Fault {
	const hint = "Does every path look at the context before it takes anything, even when there is no need to wait?"
	switch {
	case c.PreCancelled() && c.Callback != nil:
		return Faultf(ruleCancel, "%v ran, though its context had ended before the call", c).At(c.Served).
			WithHint(hint)
	case c.PreCancelled() && c.Served.Happened():
		return Faultf(ruleCancel, "%v returned no error, though its context had ended before the call", c).
			At(c.Returned).WithHint(hint)
	case c.Callback != nil && r.cancelledInCall(c) && r.Later(c.Served.At, c.Cancelled.At):
		return Faultf(ruleCancel, "%v was cancelled at %v while it waited, yet it ran at %v",
			c, c.Cancelled, c.Served).
			WithHint("Does every wait also watch the context, and does a caller who leaves give up its place?").
			At(c.Served).During(c.Cancelled.At, c.Served.At)
	}
	return nil
}

// CheckLeaves is the part of cancel that says that a caller, unless its callback
// has started, returns in the instant of its cancellation.
func (r Callers) CheckLeaves(c Caller) *Fault {
	returned := c.Returned.Or(r.End)
	if c.Callback != nil || !c.Cancelled.Happened() || !r.Later(returned, c.Cancelled.At) {
		return nil
	}
	const hint = "What was it blocked on just then? " +
		"A sleep, a lock and a bare channel operation do not watch the context."
	outcome := "never returned"
	if c.Returned.Happened() {
		outcome = "did not return until " + Clock(returned)
	}
	return Faultf(ruleCancel, "%v was cancelled at %v, but %s", c, c.Cancelled, outcome).
		WithHint(hint).At(c.Returned).During(c.Cancelled.At, returned)
}

func (r Callers) reportsCancel(c Caller) *Fault {
	left := !c.Served.Happened() && c.Returned.Happened() && r.CancelledBy(c, c.Returned.At)
	if !left || c.ReportsCancel(c.Err) || r.LatestStart != nil && r.GaveUp(c) {
		return nil
	}
	return Faultf(ruleCancel, "%v was cancelled at %v, but returned %s, which does not match ctx.Err()",
		c, c.Returned, c.Outcome()).
		At(c.Returned).WithHint("The caller must be told the context's own reason. If you wrap it, use %w.")
}

func (r Callers) runningSeeCancel() *Fault {
	return r.Each(func(c Caller) *Fault {
		if f := r.CheckDerived(c.Runs); f != nil || c.Callback == nil || !r.cancelledInCall(c) {
			return f
		}
		return cmp.Or(r.CheckCancelSeen(c.Runs, c.Cancelled.At, c.Label+" was cancelled"),
			r.returnsEarly(c).As(ruleCancel))
	})
}
