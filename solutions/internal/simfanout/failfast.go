package simfanout

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/inflight/grader/sim"
	"example.com/inflight/grader/timeline"
	"example.com/inflight/solutions/internal/rules"
)

// FailFast is the fail-fast rule.
func (r Run) FailFast() *sim.Violation {
	if v := r.CancelledUnasked(); v != nil {
		return v
	}
	first := r.firstFailure()
	if stop, _ := r.StopAt(); first == nil || !r.failedAt(stop) {
		return nil
	}
	at := first.Ended.At
	cause := first.Script.Label + " failed"
	if first.Panicked {
		cause = first.Script.Label + " panicked"
	}
	v := r.lateStart(at, cause)
	if v == nil || v.Event.Seq < first.Ended.Seq {
		// A start that came before the failure is for the cancel rule to explain.
		v = rules.SeeEnd(r.History, r.Works, at, cause)
	}
	if v != nil {
		v.Lanes = append(v.Lanes, first.Script.Label)
		return v
	}
	reported := slices.ContainsFunc(r.Works, func(w *sim.Work) bool { return w.Failed() && r.Tie(w.Ended.At, at) && r.reports(w) })
	if reported || r.cancelledAt() != never && r.reportsCancel() {
		return nil
	}
	v = &sim.Violation{
		Message: fmt.Sprintf("%s first, at %s, but %s returned %s", cause, timeline.Clock(at), r.Call.Label, r.Call.Outcome()),
		Hint:    "The first error must be kept before the other tasks can react to it, and never replaced.",
		From:    at, To: at, Lanes: []string{first.Script.Label, r.Call.Label}, Event: r.Call.Returned,
	}
	if r.Call.Err == nil {
		v.Hint = "Follow that error from the task to the return. Where can it be dropped?"
	}
	return v
}

// reports says whether the call's error is that of a task.
func (r Run) reports(w *sim.Work) bool {
	if w.Panicked {
		// Any wording will do, but not the bare cancellation that the panic caused.
		return r.Call.Err != nil && r.Call.Err != context.Canceled
	}
	return w.Err != nil && errors.Is(r.Call.Err, w.Err)
}

// reportsCancel accepts a task's error too: when both apply, either will do.
func (r Run) reportsCancel() bool {
	if r.Call.ReportsCancel(r.Call.Err) || r.gaveUpForDeadline() {
		return true
	}
	return slices.ContainsFunc(r.Works, func(w *sim.Work) bool {
		return r.reports(w) && (w.Failed() && r.Later(w.Ended.At, r.cancelledAt()) || w.Interrupted && !r.Later(r.cancelledAt(), w.SawCancel.At))
	})
}

// gaveUpForDeadline reports whether the call used its allowance to fail with any error: it returned
// at its deadline, which a task had waited until. Nobody can know sooner how long the tasks will take.
func (r Run) gaveUpForDeadline() bool {
	c := r.Call
	return c.Cancel.Kind == sim.Deadline && !EndedBefore(c.Cancel) && c.Err != nil && r.Tie(c.Returned.At, c.Cancel.At) && r.Unstarted() >= 0
}

// Cancel is the cancel rule of a call that has one error for all of its tasks.
func (r Run) Cancel() *sim.Violation {
	if v := r.StopsOnCancel(); v != nil {
		return v
	}
	stop, stopped := r.StopAt()
	if !stopped || r.failedAt(stop) || r.reportsCancel() {
		return nil
	}
	undone, lanes := "", []string{r.Call.Label}
	if i := r.Unstarted(); i >= 0 {
		undone, lanes = sim.Label(i)+" never started", append(lanes, sim.Label(i))
	} else if i := slices.IndexFunc(r.Works, func(w *sim.Work) bool { return w.Err != nil }); i >= 0 {
		undone, lanes = r.Works[i].Script.Label+" gave up", append(lanes, r.Works[i].Script.Label)
	} else if r.Call.Err != nil && r.Tasks > 0 {
		undone = "no task failed"
	} else {
		return nil
	}
	return &sim.Violation{
		Message: fmt.Sprintf("ctx ended at %s and %s, but %s returned %s", timeline.Clock(stop), undone, r.Call.Label, r.Call.Outcome()),
		Hint:    "If work was left undone, the caller must be told, and told the context's own reason.",
		From:    stop, To: stop, Lanes: lanes, Event: r.Call.Returned,
	}
}

// Results is the order rule of a call that has one error for all of its tasks.
func (r Run) Results(got []string, want func(i int) string) *sim.Violation {
	_, stopped := r.StopAt()
	flawless := !slices.ContainsFunc(r.Works, func(w *sim.Work) bool { return w.Err != nil || w.Panicked })
	// Other rules explain a task that failed, ran on or did not start exactly once.
	if r.Tasks == 0 || !flawless || r.Waits() != nil || slices.ContainsFunc(r.Starts(), func(n int) bool { return n != 1 }) {
		return nil
	}
	switch {
	case r.Call.Err == nil:
		return r.InOrder(got, want)
	case stopped:
		return nil
	}
	return &sim.Violation{
		Message: fmt.Sprintf("every task succeeded, but %s returned %s in place of the results", r.Call.Label, r.Call.Outcome()),
		Hint:    "Where does that error come from, if no task gave it and the caller did not cancel?",
		Event:   r.Call.Returned,
	}
}

// Recovers is the panic rule of a call that fails fast.
func (r Run) Recovers() *sim.Violation {
	if !slices.ContainsFunc(r.Works, func(w *sim.Work) bool { return w.Panicked }) {
		return nil
	}
	if r.Call.Panicked {
		return &sim.Violation{
			Message: "a task's panic came out of " + r.Call.Label + " as a panic, not as an error",
			Hint:    "A deferred function can set a named result.",
			Event:   r.Call.Returned,
		}
	}
	return sim.First(r.FailFast(), r.Waits())
}
