package breaker

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/strict"
)

// run is a history as the model reads it.
type run struct {
	kit.Callers
	errOpen error
	effects []kit.Effect[event]
	owners  []*kit.Caller // of the effects
}

func (r *run) add(c *kit.Caller, e event, from, to kit.Moment) {
	r.effects, r.owners = append(r.effects, kit.Effect[event]{What: e, From: from, To: to}), append(r.owners, c)
}

func check(h *kit.History, s scenario, errOpen error) []*kit.Fault {
	r := &run{Callers: kit.ServedByCallback(h, s.Actors), errOpen: errOpen}
	r.effects, r.owners = make([]kit.Effect[event], 0, 2*len(r.All)), make([]*kit.Caller, 0, 2*len(r.All))
	// A call that is cancelled as it arrives may take the probe's place, and give it back unused.
	var unused []time.Duration
	for i := range r.All {
		if c := &r.All[i]; c.Cancel.Kind != kit.Never && !c.PreCancelled() && strict.Left(r.Callers, *c) {
			unused = append(unused, c.Arrived.At)
		}
	}
	var misnamed *kit.Fault
	unrefused := kit.Callers{History: h, All: make([]kit.Caller, 0, len(r.All))}
	for i := range r.All {
		c := &r.All[i]
		entry, answered := event{at: c.Arrived.At}, cmp.Or(c.Served, c.Returned)
		switch {
		case bool(s.Actors[c.ID].Action):
			if f := strict.CheckRefused(h, c.Call, c.Note); f != nil {
				return []*kit.Fault{f}
			}
			r.add(c, event{kind: skipped, at: entry.at, special: "bad-args"}, c.Arrived, answered)
			continue
		case h.Later(answered.At, entry.at):
			entry.kind, answered = waited, c.Arrived
		case c.Served.Happened():
			entry.kind = ran
		case strict.Left(r.Callers, *c):
			entry.kind, entry.special = skipped, "cancel"
		case slices.ContainsFunc(unused, func(at time.Duration) bool { return h.Tie(at, entry.at) }):
			entry.kind = skipped
		default:
			entry.kind = refused
		}
		r.add(c, entry, c.Arrived, answered)
		if c.Served.Happened() {
			// Outcomes in one instant may count in any order, so this may come at any point in it after the entry.
			r.add(c, r.outcome(c), kit.Moment{At: c.Callback.Ended.At, Seq: c.Served.Seq + 1}, c.Returned)
		}
		switch {
		case c.Served.Happened() || r.CancelledBy(*c, c.Returned.At) && !errors.Is(c.Err, errOpen):
			unrefused.All = append(unrefused.All, *c)
		case misnamed == nil && !errors.Is(c.Err, errOpen):
			misnamed = kit.Faultf("open",
				"%v was refused, but returned %s, which does not match ErrOpen", c, c.Outcome()).
				At(c.Returned).WithHint("A refusal is ErrOpen itself, or wraps it with %w.")
		}
	}
	// The model needs each call to be sound in itself.
	f := cmp.Or(strict.CheckCancel(unrefused), unrefused.CheckPanic(), unrefused.CheckResult().As("closed"))
	if f == nil {
		f = cmp.Or(r.checkModel(model{History: h, config: s.Config}), misnamed)
	}
	return []*kit.Fault{f}
}

func (r *run) outcome(c *kit.Caller) event {
	fn := c.Callback
	e := event{kind: failed, at: fn.Ended.At, letIn: c.Arrived.At}
	cancelled := r.CancelledBy(*c, e.at)
	if cancelled {
		e.special = "cancel"
	}
	switch {
	case fn.Panicked:
		if e.special = "panic"; cancelled {
			e.kind = unclear
		}
	case fn.Err == nil:
		e.kind = succeeded
	case cancelled && (fn.SawCancel.Happened() || fn.Script.CancelsCaller):
		e.kind = abandoned
	case cancelled:
		e.kind = unclear
	}
	return e
}
