package hedge

import (
	"cmp"
	"slices"
	"time"

	"example.com/inflight/grader/kit"
)

// An event is the start of a try, or its failure.
type event struct {
	kit.Moment
	try    *kit.Callback
	failed bool
}

func (h history) events() (all []event) {
	for _, c := range h.Callbacks {
		all = append(all, event{c.Started, c, false})
		if c.Err != nil {
			all = append(all, event{c.Ended, c, true})
		}
	}
	slices.SortFunc(all, func(a, b event) int { return cmp.Compare(a.Seq, b.Seq) })
	return all
}

// stagger is the rule stagger. It goes through the run one instant at a time,
// and works out how many tries may have started by then, and how many must have.
func (h history) stagger() *kit.Fault {
	started, due := 0, time.Duration(0) // due is when the delay calls for the next try
	for events := h.events(); ; {
		now := never
		if len(events) > 0 {
			now = events[0].At
		}
		if started < len(h.tries) && h.Later(now, due) {
			return h.late(started, due, nil)
		}
		if len(events) == 0 || h.Later(now, h.overAt) {
			return nil
		}
		// The delay and the failure of an older try may share one start. A try that fails as it starts shares none.
		may, must, shared := started, started, false
		switch {
		case h.delay == 0:
			may, must = len(h.tries), len(h.tries)
		case h.Tie(now, due):
			may, must, shared = may+1, must+1, true
		}
		var failure *kit.Callback
		for ; len(events) > 0 && h.Tie(events[0].At, now); events = events[1:] {
			switch e := events[0]; {
			case e.failed && shared && h.Later(now, e.try.Started.At):
				may, shared, failure = may+1, false, e.try
			case e.failed:
				may, must, failure = may+1, must+1, e.try
			case e.try.ID >= may:
				return h.early(e.try)
			default:
				must, due = max(must, e.try.ID+1), e.At+h.delay
			}
		}
		for ; started < min(must, len(h.tries)); started++ {
			if c := h.tries[started]; c == nil || h.Later(c.Started.At, now) {
				return h.late(started, now, failure)
			}
		}
	}
}

func (h history) early(c *kit.Callback) *kit.Fault {
	const hint = "What started it? Each start begins a new delay, and each failure starts just one try."
	before := h.tries[c.ID-1]
	if before == nil || h.Later(before.Started.At, c.Started.At) {
		return kit.Faultf("stagger", "%v started at %v, out of turn: %s had not started",
			c, c.Started, kit.Label(c.ID-1)).WithHint(hint).At(c.Started)
	}
	return kit.Faultf("stagger", "%v started at %v, only %v after %v, and no failure called for it (%v)",
		c, c.Started, c.Started.At-before.Started.At, before, h.config).
		WithHint(hint).At(c.Started).During(before.Started.At, c.Started.At)
}

// late is the fault of a try that did not start when it fell due, unless the call was over by then.
func (h history) late(id int, due time.Duration, failure *kit.Callback) *kit.Fault {
	if !h.Later(h.overAt, due) {
		return nil
	}
	why, hint := "when the delay was over", "While a try runs, what is watching the clock, and since when?"
	switch {
	case id == 0 || h.delay == 0:
		why, hint = "with no delay", "What does it wait for? Nothing should come before that start."
	case failure != nil:
		why, hint = "when "+failure.Label+" failed", "Every failure starts a try at once, whichever try it was."
	}
	f := kit.Faultf("stagger", "%s fell due at %v, %s, but ", kit.Label(id), due, why).WithHint(hint).On(kit.Label(id))
	if c := h.tries[id]; c != nil {
		f.Message += "did not start until " + kit.Clock(c.Started.At)
		return f.At(c.Started).During(due, c.Started.At)
	}
	f.Message += "never started"
	return f.During(due, due)
}
