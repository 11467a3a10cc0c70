package rules

import (
	"cmp"
	"fmt"
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/grader/timeline"
)

// Rejected holds when a call with an invalid argument, worded in what, fails at once and runs no callback.
func Rejected(h *sim.History, call *sim.Call, what string) *sim.Violation {
	v := &sim.Violation{Hint: "Check the arguments before anything else, and return an error.", Event: call.Returned}
	switch {
	case call.Err == nil:
		v.Message = fmt.Sprintf("%s returned no error for %s", call.Label, what)
	case h.Later(call.Returned.At, call.Arrived.At):
		v.Message = fmt.Sprintf("%s took %s to refuse %s", call.Label, timeline.Clock(call.Returned.At-call.Arrived.At), what)
	case len(h.Works) > 0:
		v.Message = fmt.Sprintf("%s ran in spite of %s", h.Works[0].Script.Label, what)
		v.Lanes, v.Event = []string{h.Works[0].Script.Label}, h.Works[0].Started
	default:
		return nil
	}
	return v
}

// SeeEnd holds when each of the works that ran past an instant saw its context
// end at that instant. cause words what happened then.
func SeeEnd(h *sim.History, works []*sim.Work, at time.Duration, cause string) *sim.Violation {
	for _, w := range works {
		due := max(at, w.Started.At)
		if end := w.Ended.Or(h.End); h.Later(w.SawCancel.Or(end), due) {
			return &sim.Violation{
				Message: fmt.Sprintf("%s at %s, but the context of %s was still live %s",
					cause, timeline.Clock(at), w.Script.Label, Between(h, due, w.SawCancel.Or(end))),
				Hint: "Which context do the callbacks get, and when is that one cancelled?",
				From: due, To: w.SawCancel.Or(end), Lanes: []string{w.Script.Label},
				Event: cmp.Or(w.SawCancel, w.Ended),
			}
		}
	}
	return nil
}

// Derived holds when every work's context is a caller's, or derived from one.
func Derived(works []*sim.Work) *sim.Violation {
	for _, w := range works {
		if w.Caller == nil {
			return &sim.Violation{
				Message: w.Script.Label + " got a context that is not derived from its caller's",
				Hint:    "A fresh context carries neither the caller's cancellation nor its values.",
				From:    w.Started.At, To: w.Started.At, Lanes: []string{w.Script.Label}, Event: w.Started,
			}
		}
	}
	return nil
}

// Outlived holds when none of the works is still running as the call returns.
func Outlived(call *sim.Call, works []*sim.Work) *sim.Violation {
	for _, w := range works {
		if call.Returned.Happened() && (!w.Ended.Happened() || w.Ended.Seq > call.Returned.Seq) {
			return &sim.Violation{
				Message: fmt.Sprintf("%s returned at %s, before %s had ended", call.Label, timeline.Clock(call.Returned.At), w.Script.Label),
				Hint:    "Cancelling asks a callback to stop. It does not wait until it has.",
				From:    call.Returned.At, To: w.Ended.Or(call.Returned.At), Lanes: []string{w.Script.Label, call.Label},
				Event: call.Returned,
			}
		}
	}
	return nil
}
