package pace

import (
	"fmt"
	"slices"
	"time"

	"example.com/inflight/grader/kit"
)

// delay is a span in which a caller waited, though the limits allowed a start.
type delay struct {
	missedTurn
	waiter   kit.Caller
	from, to time.Duration
	event    kit.Moment // the start that ended it, unless the waiter's leaving did
}

// CheckDelay is the rule on-time: a waiter starts whenever the limits allow it. A delay that comes of a caller
// who left breaks cancel instead. One that could break either is let pass, since Cases tries each cause alone.
// It copes with a hung run.
func (r *Starts) CheckDelay() *kit.Fault {
	d := r.firstDelay()
	if d == nil {
		return nil
	}
	f := r.explain(d)
	_, window := r.limits.Window(0, d.to)
	leaver, someoneLeft := r.LeftBy(d.at)
	turnsWasted, lostByLeaver := r.fitsPreCancelledTurns(), someoneLeft && (!d.event.Happened() || r.fitsLostSlot(d))
	// A delay of exactly one window may as well be a needless sleep.
	lasting := d.event.Happened() && !r.Tie(d.from+window, d.to) || r.Hung && d.to >= r.End
	switch {
	case turnsWasted && !r.fitsOwnSleep(d, window):
		leaver = r.All[slices.IndexFunc(r.All, kit.Caller.PreCancelled)]
		f.Message = leaver.Label + " took a turn with a context that had already ended: " + f.Message
		f.Hint = "What does a call book or take before it first looks at its context?"
	case lostByLeaver && lasting:
		f.Message = fmt.Sprintf("after %s left at %s, %s", leaver.Label, kit.Clock(r.WaitEnd(leaver)), f.Message)
		f.Hint = "What does a caller hold as it leaves, on each path out? " +
			"What if it is handed something at that very instant?"
	case turnsWasted || lostByLeaver:
		return nil
	default:
		return f
	}
	return f.As("cancel").On(leaver.Label)
}

func (r *Starts) firstDelay() *delay {
	missed := r.replayUntil(r.End, false).missed
	if missed == nil {
		return nil
	}
	d := &delay{missedTurn: *missed, waiter: r.waiterAt(missed.at), from: missed.at - missed.drift}
	d.to = r.WaitEnd(d.waiter)
	next := slices.IndexFunc(r.starts, func(t turn) bool { return t.At-r.tolerance() > missed.at })
	if next >= 0 && r.starts[next].At <= d.to {
		d.to, d.event = r.starts[next].At, r.starts[next].Moment
	}
	return d
}

func (r *Starts) explain(d *delay) *kit.Fault {
	limits := "the limit"
	if r.limits.Slots > 0 {
		limits = "both limits"
	}
	f := kit.Faultf("on-time", "%v was kept waiting %s, though %s allowed a start",
		d.waiter, r.Between(d.from, d.to), limits).At(d.event).During(d.from, d.to).
		WithHint("How long does a caller wait, counted from when, and what wakes it?")
	if d.running > 0 {
		f.Hint += " Does it wait for anything that a running fn holds?"
	}
	if t := d.after; t != nil {
		_, window := r.limits.Window(t.since, d.at)
		took := t.Label + " " + r.started("was")
		if t.unused() {
			took = "the unused turn of " + t.Label + " may count as taken"
		}
		f.On(t.Label).Details = []string{
			took + " at " + kit.Clock(t.At-t.drift),
			"that holds others back for " + kit.Clock(window) + ", until " + kit.Clock(t.At-t.drift+window),
		}
	}
	return f
}

// fitsPreCancelledTurns reports whether the run's delays are exactly the turns of calls whose contexts had ended.
func (r *Starts) fitsPreCancelledTurns() bool {
	if !slices.ContainsFunc(r.All, kit.Caller.PreCancelled) {
		return false
	}
	l := r.replayUntil(r.End, true)
	return l.missed == nil && l.waitedOut
}

// fitsOwnSleep reports whether the delay may come of a callback, or of a waiter's own
// sleep: one of a whole window, or one begun again after it lost a turn to another.
func (r *Starts) fitsOwnSleep(d *delay, window time.Duration) bool {
	return slices.ContainsFunc(r.All, func(c kit.Caller) bool {
		overtook := r.Later(c.Served.At, d.waiter.Arrived.At) && c.Served.At <= d.at
		return !c.PreCancelled() && (c.Script.Takes > 0 || r.Tie(c.Arrived.At+window, d.to) || overtook)
	})
}

// fitsLostSlot reports whether the delay lasted until a slot was freed, as if the unserved callers had held the rest.
func (r *Starts) fitsLostSlot(d *delay) bool {
	endsDelay := func(fn *kit.Callback) bool {
		return r.Later(d.to, fn.Started.At) && fn.Ended.Happened() && r.Tie(fn.Ended.At, d.to)
	}
	unserved := len(r.All) - len(r.starts)
	return r.limits.Slots > 0 && d.running+unserved >= r.limits.Slots && slices.ContainsFunc(r.Callbacks, endsDelay)
}
