package kit

import (
	"cmp"
	"slices"
	"time"
)

// Work is something that every real attempt at a kata does, in at least one of its cases. A solution that
// never does it has dodged the point, and so the rules that it keeps earn at most half of their points.
type Work struct {
	// Did completes the sentence "It never ...".
	Did   string
	Shown func(*History) bool
}

// Overlaps is the work that a sequential solution never does.
var Overlaps = Work{"ran two things at once", func(h *History) bool {
	var busyUntil time.Duration
	for _, c := range h.Callbacks {
		if h.Later(busyUntil, c.Started.At) {
			return true
		}
		busyUntil = max(busyUntil, c.Ended.At)
	}
	return false
}}

// HoldsBack is the work that a solution which never limits never does. It starts a callback
// when no call has just arrived or, where there are no callbacks, grants a call after a wait.
var HoldsBack = Work{"made anything wait its turn", func(h *History) bool {
	if len(h.Callbacks) == 0 {
		return slices.ContainsFunc(h.Calls, func(c *Call) bool {
			return c.Err == nil && h.Later(c.Returned.At, c.Arrived.At)
		})
	}
	return slices.ContainsFunc(h.Callbacks, func(c *Callback) bool {
		_, arrived := slices.BinarySearchFunc(h.Calls, c.Started.At, func(call *Call, at time.Duration) int {
			if h.Tie(call.Arrived.At, at) {
				return 0
			}
			return cmp.Compare(call.Arrived.At, at)
		})
		return !arrived
	})
}}

// anyWork stands in for a suite that names none.
var anyWork = Work{"ran a callback or made a call wait", func(h *History) bool {
	return len(h.Callbacks) > 0 || HoldsBack.Shown(h)
}}

func (s *searched[C, A]) work() []Work {
	if len(s.Work) == 0 {
		return []Work{anyWork}
	}
	return s.Work
}

func (t *trial[C, A]) Showed() (did []string) {
	for _, work := range t.suite.work() {
		if work.Shown(t.histories[0]) {
			did = append(did, work.Did)
		}
	}
	return did
}
