package fanout

import (
	"math"
	"slices"
	"time"

	"example.com/inflight/grader/kit"
)

// Never is the time of what did not happen.
const Never = time.Duration(math.MaxInt64)

// History is a run, laid out for the rules.
type History struct {
	*kit.History
	Config
	Call *kit.Call
	// Tasks has each task's first callback, or nil if it never started. Unstarted is the first such task, or -1.
	Tasks     []*kit.Callback
	Unstarted int
	// Results are what the call returned, unless it failed.
	Results []Result
	// CancelledAt is when the caller cancelled, unless the call had returned by then.
	CancelledAt time.Duration
	// Failure is the task whose failure is to stop the rest. Only ReadFailingFast sets it.
	Failure *kit.Callback
	// MayGiveUp is for a kata that lets a call fail with any error at a deadline that left a task waiting.
	MayGiveUp bool
}

// Read lays a run out. In one that hung, the call may not even have been made.
func Read(h *kit.History, s Scenario) *History {
	r := &History{History: h, Config: s.Config, Call: &kit.Call{}, CancelledAt: Never}
	if len(h.Calls) > 0 {
		r.Call = h.Calls[0]
	}
	if h.CancelledBefore(r.Call, r.Call.Returned) {
		r.CancelledAt = r.Call.Cancelled.At
	}
	r.Tasks = make([]*kit.Callback, len(s.Actors))
	for _, c := range slices.Backward(h.Callbacks) {
		r.Tasks[c.ID] = c
	}
	r.Unstarted = slices.Index(r.Tasks, nil)
	if reads := kit.Records[[]Result](h); len(reads) > 0 {
		r.Results = reads[0].Value
	}
	return r
}

// Value is what the ith task returns, as a Result holds it.
func (h *History) Value(i int) string { return h.value(h.Instance, i) }

// StopAt is when tasks had to stop starting.
func (h *History) StopAt() time.Duration {
	if h.Failure != nil {
		return min(h.CancelledAt, h.Failure.Ended.At)
	}
	return h.CancelledAt
}

// Stopped reports whether tasks ever had to stop starting.
func (h *History) Stopped() bool { return h.StopAt() != Never }

// StoppedByFailure reports whether the Failure came no later than any cancellation.
func (h *History) StoppedByFailure() bool {
	return h.Failure != nil && h.Tie(h.Failure.Ended.At, h.StopAt())
}

// Find is the first task to start of those that match, or nil.
func (h *History) Find(matches func(*kit.Callback) bool) *kit.Callback {
	if i := slices.IndexFunc(h.Callbacks, matches); i >= 0 {
		return h.Callbacks[i]
	}
	return nil
}
