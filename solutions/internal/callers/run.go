package callers

import (
	"slices"
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/grader/timeline"
	"example.com/inflight/solutions/internal/rules"
)

// Run is a history, read caller by caller.
type Run struct {
	*sim.History
	Visits []Visit // in order of arrival

	// Reach is the latest that v could be served, had it waited behind everyone
	// present as it returned. A call whose deadline is no later may fail early,
	// with any error. If Reach is nil, only a call that lasted to its deadline may.
	Reach func(v Visit) time.Duration
}

// Visit is what became of one caller.
type Visit struct {
	*sim.Call
	Caller Caller
	// Runs are the calls of its own callback. Work is the first, or nil.
	Runs []*sim.Work
	Work *sim.Work
	// Granted is when its wait was rewarded: see Doing and Waiting.
	Granted sim.Moment
}

// Doing reads a run in which a caller is granted when its callback starts.
func Doing(h *sim.History, callers []Caller) Run {
	runs := make([][]*sim.Work, len(callers))
	for _, w := range h.Works {
		runs[w.Script.ID] = append(runs[w.Script.ID], w)
	}
	r := Run{History: h, Visits: make([]Visit, len(h.Calls))}
	for i, call := range h.Calls {
		v := Visit{Call: call, Caller: callers[call.ID], Runs: runs[call.ID]}
		if len(v.Runs) > 0 {
			v.Work, v.Granted = v.Runs[0], v.Runs[0].Started
		}
		r.Visits[i] = v
	}
	return r
}

// Waiting reads a run in which a caller is granted when its call returns nil.
func Waiting(h *sim.History, callers []Caller) Run {
	r := Run{History: h, Visits: make([]Visit, len(h.Calls))}
	for i, call := range h.Calls {
		r.Visits[i] = Visit{Call: call, Caller: callers[call.ID]}
		if call.Err == nil && !call.Panicked {
			r.Visits[i].Granted = call.Returned
		}
	}
	return r
}

// PreCancelled reports whether its context had ended before the call.
func (v Visit) PreCancelled() bool {
	return v.Cancel.Kind == sim.Before || v.Cancel.Kind == sim.Deadline && v.Cancel.At <= v.Arrived.At
}

// CancelledBy reports whether its context ended at that instant or before.
func (r Run) CancelledBy(v Visit, at time.Duration) bool {
	planned := v.Cancel.Kind != sim.Never && !r.Later(v.Cancel.At, at)
	return planned || v.Cancelled.Happened() && !r.Later(v.Cancelled.At, at)
}

// cancelledInCall reports whether its context ended no later than its return. What comes after is not its concern.
func (r Run) cancelledInCall(v Visit) bool {
	return v.Cancelled.Happened() && !r.Later(v.Cancelled.At, v.Returned.Or(r.End))
}

// Departure words how a caller went without a grant. One that gave up was gone before its context ended.
func (r Run) Departure(v Visit) string {
	if r.CancelledBy(v, r.WaitEnd(v)) {
		return v.Label + " was cancelled"
	}
	return v.Label + " gave up at " + timeline.Clock(r.WaitEnd(v))
}

// WaitEnd is when it was granted, was cancelled or returned, whichever came first.
func (r Run) WaitEnd(v Visit) time.Duration {
	return min(v.Granted.Or(r.End), v.Cancelled.Or(r.End), v.Returned.Or(r.End))
}

// Waits are the spans in which the callers were waiting to be granted.
func (r Run) Waits() []rules.Wait {
	waits := make([]rules.Wait, len(r.Visits))
	for i, v := range r.Visits {
		waits[i] = rules.Wait{Label: v.Label, From: v.Arrived.At, To: r.WaitEnd(v)}
	}
	return waits
}

// GaveUp reports whether it used the allowance to fail for a deadline that it could not meet.
func (r Run) GaveUp(v Visit) bool {
	if v.Cancel.Kind != sim.Deadline || v.PreCancelled() || v.Granted.Happened() || v.Err == nil || r.Later(v.Returned.At, v.Cancel.At) {
		return false
	}
	return r.Tie(v.Returned.At, v.Cancel.At) || r.Reach != nil && !r.Later(v.Cancel.At, r.Reach(v))
}

// LeftBy is the last caller to be cancelled, or to give up, without a grant, at
// that instant or before. A slot or turn that is then missing is the cancel rule's to explain.
func (r Run) LeftBy(at time.Duration) (Visit, bool) {
	for _, v := range slices.Backward(r.Visits) {
		left := r.WaitEnd(v)
		if !v.Granted.Happened() && !r.Later(left, at) && (r.CancelledBy(v, left) || r.GaveUp(v)) {
			return v, true
		}
	}
	return Visit{}, false
}
