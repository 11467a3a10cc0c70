package pace

import (
	"fmt"
	"slices"
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/grader/timeline"
	"example.com/inflight/solutions/internal/callers"
	"example.com/inflight/solutions/internal/rules"
)

// delay is a span in which a caller waited, though the limits allowed a start.
type delay struct {
	idle
	waiter   string
	from, to time.Duration
	event    sim.Moment // the start that ended it, unless the waiter's leaving did
}

func (r Run) delay() *delay {
	idle := r.replay(r.End, false).idle
	if idle == nil {
		return nil
	}
	waiter := r.waiterAt(idle.at)
	d := &delay{idle: *idle, waiter: waiter.Label, from: idle.at - idle.drift, to: r.WaitEnd(waiter)}
	if i := slices.IndexFunc(r.starts, func(t turn) bool { return t.at-r.tolerance() > idle.at }); i >= 0 && r.starts[i].at <= d.to {
		d.to, d.event = r.starts[i].at, r.starts[i].event
	}
	return d
}

func (r Run) explain(d *delay, cause, hint string) *sim.Violation {
	allowed := "the limit allowed a start"
	if r.limits.Slots > 0 {
		allowed = "both limits allowed a start"
	}
	v := &sim.Violation{
		Message: fmt.Sprintf("%s%s was kept waiting %s, though %s", cause, d.waiter, rules.Between(r.History, d.from, d.to), allowed),
		Hint:    hint, From: d.from, To: d.to, Lanes: []string{d.waiter}, Event: d.event,
	}
	if t := d.after; t != nil {
		_, window := r.limits.Window(t.since, d.at)
		took := t.label + " " + r.words().one
		if t.unused {
			took = "the unused turn of " + t.label + " may count as taken"
		}
		v.Lanes = append(v.Lanes, t.label)
		v.Details = []string{
			fmt.Sprintf("%s at %s", took, timeline.Clock(t.at-t.drift)),
			fmt.Sprintf("that holds others back for %s, until %s", timeline.Clock(window), timeline.Clock(t.at-t.drift+window)),
		}
	}
	return v
}

// OnTime holds when a waiter starts whenever the limits allow it. It leaves to
// Cancel any delay that a cancellation may have caused.
func (r Run) OnTime() *sim.Violation {
	d := r.delay()
	if d == nil || r.mayBeLoss(d) || r.fitsCancelledTurns() {
		return nil
	}
	hint := "How long does a caller wait, counted from when, and what wakes it?"
	if d.running > 0 {
		hint += " Does it wait for anything that a running fn holds?"
	}
	return r.explain(d, "", hint)
}

// Cancel is the cancel rule: a caller leaves at once, and costs the others its own turn at most.
// It copes with a hung run. A delay that has another likely cause is nobody's
// here, since Scenarios tries each cause alone.
func (r Run) Cancel() *sim.Violation {
	if v := r.Cancels(); v != nil || len(r.starts) == len(r.Visits) {
		return v
	}
	switch d := r.delay(); {
	case d == nil:
	case r.fitsCancelledTurns() && !r.fitsOwnWait(d):
		label := r.Visits[slices.IndexFunc(r.Visits, callers.Visit.PreCancelled)].Label
		v := r.explain(d, label+" took a turn with a context that had already ended: ", "What does a call book or take before it first looks at its context?")
		v.Lanes = append(v.Lanes, label)
		return v
	case r.mayBeLoss(d) && (d.event.Happened() && !r.lastsOneWindow(d) || r.Hung && d.to >= r.End):
		leaver, _ := r.LeftBy(d.at)
		v := r.explain(d, fmt.Sprintf("after %s left at %s, ", leaver.Label, timeline.Clock(r.WaitEnd(leaver))),
			"What does a caller hold as it leaves, on each path out? What if it is handed something at that very instant?")
		v.Lanes = append(v.Lanes, leaver.Label)
		return v
	}
	return nil
}

// fitsCancelledTurns reports whether the run's delays are exactly the turns of calls whose contexts had already ended.
func (r Run) fitsCancelledTurns() bool {
	if !slices.ContainsFunc(r.Visits, callers.Visit.PreCancelled) {
		return false
	}
	l := r.replay(r.End, true)
	return l.idle == nil && l.waitedOut
}

// fitsOwnWait reports whether the delay may come of a callback, or of a waiter's own
// sleep: one of a whole window, or one begun again after it lost a turn to another.
func (r Run) fitsOwnWait(d *delay) bool {
	_, window := r.limits.Window(0, d.to)
	arrived := r.waiterAt(d.at).Arrived.At
	return slices.ContainsFunc(r.Visits, func(v callers.Visit) bool {
		passedIt := r.Later(v.Granted.At, arrived) && v.Granted.At <= d.at
		return !v.PreCancelled() && (v.Caller.Takes > 0 || r.Tie(v.Arrived.At+window, d.to) || passedIt)
	})
}

// lastsOneWindow reports whether the delay is as long as a needless sleep would make it.
func (r Run) lastsOneWindow(d *delay) bool {
	_, window := r.limits.Window(0, d.to)
	return r.Tie(d.from+window, d.to)
}

// mayBeLoss reports whether a caller had left the line before a delay that no timer ended.
func (r Run) mayBeLoss(d *delay) bool {
	if _, left := r.LeftBy(d.at); !left || !d.event.Happened() {
		return left
	}
	unserved := len(r.Visits) - len(r.starts)
	return r.limits.Slots > 0 && d.running+unserved >= r.limits.Slots && slices.ContainsFunc(r.Works, func(w *sim.Work) bool {
		return r.Later(d.to, w.Started.At) && w.Ended.Happened() && r.Tie(w.Ended.At, d.to)
	})
}
