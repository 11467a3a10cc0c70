package kit

import (
	"slices"
	"time"
)

// Callers is a history, read actor by actor, for a kata in which each actor waits to be served.
type Callers struct {
	*History
	All []Caller // in order of arrival

	// LatestStart is for a kata that lets a call fail early, with any error, if it cannot meet its
	// deadline. It is the latest that the caller could have been served. If nil, no call may do so.
	LatestStart func(Caller) time.Duration
}

// Caller is what became of one actor.
type Caller struct {
	*Call
	Script Script
	// Runs are the calls of its own callback, whatever context they got. Callback is the first, or nil.
	Runs     []*Callback
	Callback *Callback
	Served   Moment
}

// ServedByCallback reads a run in which an actor is served when its callback starts.
// Calls and callbacks belong to the actor with their ID. Give any others a negative one.
func ServedByCallback[A any](h *History, actors []Actor[A]) Callers {
	runs := make([][]*Callback, len(actors))
	for _, c := range h.Callbacks {
		if c.ID >= 0 {
			runs[c.ID] = append(runs[c.ID], c)
		}
	}
	return readCallers(h, actors, func(c *Caller) {
		if c.Runs = runs[c.ID]; len(c.Runs) > 0 {
			c.Callback, c.Served = c.Runs[0], c.Runs[0].Started
		}
	})
}

// ServedByReturn reads a run in which an actor is served when its call returns nil.
// Calls belong to the actor with their ID. Give any others a negative one.
func ServedByReturn[A any](h *History, actors []Actor[A]) Callers {
	return readCallers(h, actors, func(c *Caller) {
		if c.Err == nil && !c.Panicked {
			c.Served = c.Returned
		}
	})
}

func readCallers[A any](h *History, actors []Actor[A], serve func(*Caller)) Callers {
	all := make([]Caller, 0, len(h.Calls))
	for _, call := range h.Calls {
		if call.ID >= 0 {
			all = append(all, Caller{Call: call, Script: actors[call.ID].Script})
			serve(&all[len(all)-1])
		}
	}
	return Callers{History: h, All: all}
}

// Each returns the first fault that check finds among the callers.
func (r Callers) Each(check func(Caller) *Fault) *Fault {
	for _, c := range r.All {
		if f := check(c); f != nil {
			return f
		}
	}
	return nil
}

// CancelledBy reports whether the caller's context ended at that instant or before.
func (r Callers) CancelledBy(c Caller, at time.Duration) bool {
	planned := c.Cancel.Kind != Never && !r.Later(c.Cancel.At, at)
	return planned || c.Cancelled.Happened() && !r.Later(c.Cancelled.At, at)
}

// WaitEnd is when the caller was served, was cancelled or returned, whichever came first.
func (r Callers) WaitEnd(c Caller) time.Duration {
	return min(c.Served.Or(r.End), c.Cancelled.Or(r.End), c.Returned.Or(r.End))
}

// GaveUp reports whether the caller failed for a deadline that had come, or that LatestStart says it could not meet.
func (r Callers) GaveUp(c Caller) bool {
	failed := !c.Served.Happened() && c.Err != nil
	if !failed || c.Cancel.Kind != ByDeadline || c.PreCancelled() || r.Later(c.Returned.At, c.Cancel.At) {
		return false
	}
	return r.Tie(c.Returned.At, c.Cancel.At) || r.LatestStart != nil && !r.Later(c.Cancel.At, r.LatestStart(c))
}

// LeftBy is the last caller to be cancelled, or to give up, without being served, at that
// instant or before. A slot or turn that is then missing is likely to be the fault of its leaving.
func (r Callers) LeftBy(at time.Duration) (Caller, bool) {
	for _, c := range slices.Backward(r.All) {
		left := r.WaitEnd(c)
		if !c.Served.Happened() && !r.Later(left, at) && (r.CancelledBy(c, left) || r.GaveUp(c)) {
			return c, true
		}
	}
	return Caller{}, false
}
