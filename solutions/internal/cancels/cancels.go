// Package cancels tells what a solution could have known of a cancellation.
package cancels

import "example.com/inflight/grader/sim"

// Before reports whether the call's context may have ended before a moment.
// With a moment that never came, it reports whether the context ended at all.
func Before(h *sim.History, call *sim.Call, m sim.Moment) bool {
	switch ended := call.Cancelled; {
	case !ended.Happened() || !m.Happened():
		return ended.Happened()
	case call.Cancel.Kind == sim.Deadline:
		// A deadline is recorded by a timer of its own, anywhere within the instant.
		return !h.Later(ended.At, m.At)
	default:
		// Any other end is recorded just before it takes effect.
		return ended.Seq < m.Seq
	}
}

// During reports whether the call's context may have ended before the call returned.
func During(h *sim.History, call *sim.Call) bool { return Before(h, call, call.Returned) }
