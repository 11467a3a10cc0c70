package line

import (
	"fmt"
	"slices"
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/solutions/internal/callers"
	"example.com/inflight/solutions/internal/rules"
)

// Run is the history of one queue.
type Run struct {
	callers.Run
	limit int
	idle  *sim.Violation
}

func read(h *sim.History, s Scenario) Run {
	r := Run{Run: callers.Doing(h, s.Callers), limit: s.Config.Limit}
	r.Reach = r.reach
	r.idle = rules.KeepsBusy(h, r.Works, r.limit, r.Waits())
	return r
}

// Checks makes a rule's Check of a method of Run.
func Checks(check func(Run) *sim.Violation) func(trace) *sim.Violation {
	return func(t trace) *sim.Violation { return check(readTrace(t)) }
}

var readTrace = sim.ReadOnce(func(t trace) Run { return read(t.History, t.Scenario) })

var common = []Rule{
	{Name: "limit", Check: Checks(Run.keepsLimit)},
	{Name: "keeps-busy", Check: Checks(Run.keepsBusy)},
	{Name: "result", Check: Checks(Run.result)},
	{Name: "cancel", Check: Checks(Run.cancel), OnHang: true},
	{Name: "panic", Check: Checks(Run.survivesPanic), OnHang: true},
	{Name: "bad-args", Check: callers.BadArgs[Config, struct{}]},
}

// reach supposes that everyone present goes first, one at a time.
func (r Run) reach(v callers.Visit) time.Duration {
	now, present := v.Returned.At, 0
	turn := now
	for _, other := range r.Visits {
		if other.Call != v.Call && !r.Later(other.Arrived.At, now) && !r.Later(now, other.Returned.Or(r.End)) {
			present++
			turn += other.Caller.Takes + other.Caller.Cleanup - max(0, now-other.Granted.Or(now))
		}
	}
	if present < r.limit {
		return now
	}
	return turn
}

func (r Run) keepsLimit() *sim.Violation { return rules.Limit(r.Works, r.limit) }

// idleSlot returns a copy, since each rule rewords it.
func (r Run) idleSlot() *sim.Violation {
	if r.idle == nil {
		return nil
	}
	idle := *r.idle
	idle.Lanes = slices.Clone(idle.Lanes)
	return &idle
}

func (r Run) keepsBusy() *sim.Violation {
	if r.lostSlot() != nil {
		return nil
	}
	return r.idleSlot()
}

func (r Run) result() *sim.Violation {
	if r.interruption() != nil {
		return nil
	}
	return r.Result()
}

func (r Run) cancel() *sim.Violation {
	return sim.First(r.Cancels(), r.RunningSeeCancel(), r.lostSlot(), r.slotFreedEarly())
}

// lostSlot finds a slot that first sat idle after a cancellation.
func (r Run) lostSlot() *sim.Violation {
	idle := r.idleSlot()
	if idle == nil || r.Cancels() != nil {
		return nil
	}
	for _, v := range slices.Backward(r.Visits) {
		if at := min(v.Returned.Or(r.End), idle.From); !r.CancelledBy(v, at) || r.Later(v.Arrived.At, at) {
			continue
		}
		if r.startsUnprompted() {
			return nil
		}
		idle.Message = fmt.Sprintf("after %s was cancelled, %s", v.Label, idle.Message)
		idle.Hint = "A caller who leaves may still be in line, or may just have been handed a slot. Who passes it on?"
		if v.Work != nil {
			idle.Hint = "When fn ends, is its slot passed on whatever became of its context?"
		}
		idle.Lanes = append(idle.Lanes, v.Label)
		return idle
	}
	return nil
}

// startsUnprompted is the sign of polling: a start at an instant when nobody came or went.
func (r Run) startsUnprompted() bool {
	return slices.ContainsFunc(r.Works, func(w *sim.Work) bool {
		return !slices.ContainsFunc(r.Visits, func(v callers.Visit) bool {
			return r.Tie(v.Arrived.At, w.Started.At) || v.Work != w && r.Tie(v.Returned.Or(r.End), w.Started.At)
		})
	})
}

// slotFreedEarly finds the limit broken at the instant that a running fn was cancelled.
func (r Run) slotFreedEarly() *sim.Violation {
	over := r.keepsLimit()
	if over == nil {
		return nil
	}
	return r.Each(func(v callers.Visit) *sim.Violation {
		if w := v.Work; w == nil || !w.SawCancel.Happened() || !r.Tie(w.SawCancel.At, over.From) ||
			!r.CancelledBy(v, min(v.Returned.Or(r.End), over.From)) ||
			!r.Later(over.From, w.Started.At) || !r.Later(w.Ended.Or(r.End), over.From) {
			return nil
		}
		over.Message = fmt.Sprintf("%s was cancelled but still running, and %s", v.Label, over.Message)
		over.Hint = "Cancelling asks fn to stop. It is in its slot until it has."
		over.Lanes = slices.Insert(over.Lanes, 0, v.Label) // only the first few are shown
		return over
	})
}

func (r Run) survivesPanic() *sim.Violation {
	slots := sim.First(r.idleSlot(), r.keepsLimit())
	panickedFirst := func(w *sim.Work) bool { return w.Panicked && !r.Later(w.Ended.At, slots.From) }
	// A fault that came before any panic, or from polling, is another rule's.
	if slots == nil || !slices.ContainsFunc(r.Works, panickedFirst) || r.startsUnprompted() {
		return r.Panics()
	}
	slots.Message = "after a panic in fn, " + slots.Message
	slots.Hint = "A panic skips every line after the call of fn, except those that were deferred. How often is its slot freed?"
	return slots
}
