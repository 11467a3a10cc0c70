package kit

import (
	"cmp"
	"slices"
	"time"
)

// CheckLimit is the rule limit: at most so many of the callbacks run at once. A start is recorded after
// the callback was let in and an end before it returns, so even an overlap within one instant is real.
func (h *History) CheckLimit(callbacks []*Callback, limit int) *Fault {
	var ends []int
	for _, c := range callbacks {
		if c.Ended.Happened() {
			ends = append(ends, c.Ended.Seq)
		}
	}
	slices.Sort(ends)
	ended := 0
	for i, c := range callbacks {
		for ended < len(ends) && ends[ended] < c.Started.Seq {
			ended++
		}
		if i+1-ended <= limit {
			continue
		}
		f := Faultf(ruleLimit, "%d ran at once at %v, with limit %d", limit+1, c.Started, limit).At(c.Started).
			WithHint("A slot must be taken before the work starts, " +
				"in one step with the check, and kept until it ends.")
		for _, other := range slices.Backward(callbacks[:i+1]) {
			if !other.Ended.Happened() || other.Ended.Seq > c.Started.Seq {
				f.Lanes = append(f.Lanes, other.Label)
			}
		}
		return f
	}
	return nil
}

// Wait is a span in which something was ready to start, and had not.
type Wait struct {
	Label    string
	From, To time.Duration
}

// CheckBusy is the rule keeps-busy: no slot is free, for longer than rounding, while something waits.
func (h *History) CheckBusy(callbacks []*Callback, limit int, waits []Wait) *Fault {
	type change struct {
		at               time.Duration
		running, waiting int
	}
	changes := make([]change, 0, 2*len(callbacks)+2*len(waits))
	for _, c := range callbacks {
		if end := c.Ended.Or(h.End); end > c.Started.At {
			changes = append(changes, change{at: c.Started.At, running: 1}, change{at: end, running: -1})
		}
	}
	for _, w := range waits {
		if w.To > w.From {
			changes = append(changes, change{at: w.From, waiting: 1}, change{at: w.To, waiting: -1})
		}
	}
	slices.SortFunc(changes, func(a, b change) int { return cmp.Compare(a.at, b.at) })

	running, waiting := 0, 0
	for i := 0; i+1 < len(changes); i++ {
		running, waiting = running+changes[i].running, waiting+changes[i].waiting
		from, to := changes[i].at, changes[i+1].at
		if running >= limit || waiting == 0 || !h.Later(to, from) {
			continue
		}
		waiter := waits[slices.IndexFunc(waits, func(w Wait) bool { return w.From <= from && w.To >= to })].Label
		f := Faultf(ruleKeepsBusy, "a slot sat idle %s while %s waited (limit %d)",
			h.Between(from, to), waiter, limit).
			WithHint("Whatever frees a slot should start the next in line itself, or wake someone who will.")
		if next := slices.IndexFunc(callbacks, func(c *Callback) bool { return c.Started.At == to }); next >= 0 {
			f.Event = callbacks[next].Started
		}
		return f.During(from, to).On(waiter)
	}
	return nil
}

// CheckRefused is the rule bad-args, for a call with the invalid argument
// that what describes: it fails at once, and no callback runs.
func (h *History) CheckRefused(call *Call, what string) (f *Fault) {
	switch {
	case call.Err == nil:
		f = Faultf(ruleBadArgs, "%s returned no error for %s", call.Label, what)
		f.Event = call.Returned
	case h.Later(call.Returned.At, call.Arrived.At):
		f = Faultf(ruleBadArgs, "%s took %v to refuse %s", call.Label, call.Returned.At-call.Arrived.At, what)
		f.Event = call.Returned
	case len(h.Callbacks) > 0:
		f = Faultf(ruleBadArgs, "%v ran in spite of %s", h.Callbacks[0], what).At(h.Callbacks[0].Started)
	}
	return f.WithHint("Check the arguments before anything else, and return an error.")
}

// CheckCancelSeen is part of the rule cancel: each of the callbacks that ran past an instant
// saw its context end at that instant. cause says what happened then, as in "ctx was cancelled".
func (h *History) CheckCancelSeen(callbacks []*Callback, at time.Duration, cause string) *Fault {
	for _, c := range callbacks {
		due, seen := max(at, c.Started.At), c.SawCancel.Or(c.Ended.Or(h.End))
		if h.Later(seen, due) {
			live := h.Between(due, seen)
			return Faultf(ruleCancel, "%s at %v, but the context of %v was still live %s", cause, at, c, live).
				WithHint("Which context do the callbacks get, and when is that one cancelled?").
				At(cmp.Or(c.SawCancel, c.Ended)).During(due, seen)
		}
	}
	return nil
}

// CheckDerived is part of the rule cancel: each callback's context is a call's, or derived from one.
func (h *History) CheckDerived(callbacks []*Callback) *Fault {
	for _, c := range callbacks {
		if c.Call == nil {
			return Faultf(ruleCancel, "%v got a context that is not derived from its caller's", c).At(c.Started).
				WithHint("A fresh context carries neither the caller's cancellation nor its values.")
		}
	}
	return nil
}

// CheckWaitedFor is part of the rule no-leaks: none of the callbacks is still running as the call returns.
func (h *History) CheckWaitedFor(call *Call, callbacks []*Callback) *Fault {
	for _, c := range callbacks {
		if call.Returned.Happened() && (!c.Ended.Happened() || c.Ended.Seq > call.Returned.Seq) {
			return Faultf(ruleNoLeaks, "%v returned at %v, before %v had ended", call, call.Returned, c).
				WithHint("Cancelling asks a callback to stop. It does not wait until it has.").
				At(call.Returned).During(call.Returned.At, c.Ended.Or(call.Returned.At))
		}
	}
	return nil
}
