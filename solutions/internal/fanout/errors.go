package fanout

import (
	"context"
	"errors"
	"slices"

	"example.com/inflight/grader/kit"
)

// ReadFailingFast is Read, for a call that the first failure stops, and that has one error for all of its tasks.
func ReadFailingFast(run *kit.History, s Scenario) *History {
	h := Read(run, s)
	for _, c := range h.Callbacks {
		if c.Failed() && (h.Failure == nil || c.Ended.Seq < h.Failure.Ended.Seq) {
			h.Failure = c
		}
	}
	return h
}

// FailsFast is the rule fail-fast, once a task has failed.
func (h *History) FailsFast() *kit.Fault {
	if !h.StoppedByFailure() {
		return nil
	}
	first := h.Failure
	at, cause := first.Ended.At, first.Label+" failed"
	if first.Panicked {
		cause = first.Label + " panicked"
	}
	f := h.LateStart(at, cause)
	if f == nil || f.Event.Seq < first.Ended.Seq {
		// A start that came before the failure is for the cancel rule to explain.
		f = h.CheckCancelSeen(h.Callbacks, at, cause)
	}
	reported := func(c *kit.Callback) bool { return c.Failed() && h.Tie(c.Ended.At, at) && h.reports(c) }
	if f != nil || slices.ContainsFunc(h.Callbacks, reported) || h.CancelledAt != Never && h.reportsCancel() {
		return f.As("fail-fast").On(first.Label)
	}
	hint := "The first error must be kept before the other tasks can react to it, and never replaced."
	if h.Call.Err == nil {
		hint = "Follow that error from the task to the return. Where can it be dropped?"
	}
	return kit.Faultf("fail-fast", "%s first, at %v, but %v returned %s", cause, at, h.Call, h.Call.Outcome()).
		WithHint(hint).At(h.Call.Returned).During(at, at).On(first.Label)
}

// reports says whether the call's error is that of a task.
func (h *History) reports(c *kit.Callback) bool {
	if c.Panicked {
		// Any wording will do, but not the bare cancellation that the panic caused.
		return h.Call.Err != nil && h.Call.Err != context.Canceled
	}
	return c.Err != nil && errors.Is(h.Call.Err, c.Err)
}

// reportsCancel accepts a task's error too: when both apply, either will do.
func (h *History) reportsCancel() bool {
	reportsTask := func(c *kit.Callback) bool {
		failedAfter := c.Failed() && h.Later(c.Ended.At, h.CancelledAt)
		return h.reports(c) && (failedAfter || c.Interrupted && !h.Later(h.CancelledAt, c.SawCancel.At))
	}
	return h.Call.ReportsCancel(h.Call.Err) || h.gaveUpForDeadline() || slices.ContainsFunc(h.Callbacks, reportsTask)
}

// gaveUpForDeadline reports whether the call used its allowance to fail with any error: it returned
// at its deadline, which a task had waited until. Nobody can know sooner how long the tasks will take.
func (h *History) gaveUpForDeadline() bool {
	atDeadline := h.Cancel.Kind == kit.ByDeadline && h.Tie(h.Call.Returned.At, h.Cancel.At)
	return h.MayGiveUp && atDeadline && !h.Call.PreCancelled() && h.Call.Err != nil && h.Unstarted >= 0
}

// ReportsUndone is the part of the rule cancel that is about the call's error.
func (h *History) ReportsUndone() *kit.Fault {
	if !h.Stopped() || h.StoppedByFailure() || h.reportsCancel() {
		return nil
	}
	undone, lane := "no task failed", h.Call.Label
	switch c := h.Find(func(c *kit.Callback) bool { return c.Err != nil }); {
	case h.Unstarted >= 0:
		undone, lane = kit.Label(h.Unstarted)+" never started", kit.Label(h.Unstarted)
	case c != nil:
		undone, lane = c.Label+" gave up", c.Label
	case h.Call.Err == nil || len(h.Tasks) == 0:
		return nil
	}
	stop := h.StopAt()
	return kit.Faultf("cancel", "ctx ended at %v and %s, but %v returned %s", stop, undone, h.Call, h.Call.Outcome()).
		WithHint("If work was left undone, the caller must be told, and told the context's own reason.").
		At(h.Call.Returned).During(stop, stop).On(lane)
}
