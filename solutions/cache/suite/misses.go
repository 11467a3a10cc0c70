package cache

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/keyed"
)

const recordHint = "Finding no load of a key and recording your own must be one step, " +
	"and only that load's end may remove the record."

// loadsAlone holds when a load starts neither while another of its key runs, nor as one succeeds.
func (h *history) loadsAlone(l *load) *kit.Fault {
	at, key := l.Started.At, l.Keys[0]
	for _, other := range h.SourcesOf[key] {
		switch {
		case other.ID >= l.ID || h.abandoned[other.ID] || h.abandoned[l.ID] && h.Tie(at, other.Started.At):
		case other.Ended.Seq > l.Started.Seq:
			return kit.Faultf("single-flight", "%v of %v started at %v, while %v was still loading it",
				l, key, at, other).At(l.Started).WithHint(recordHint)
		case succeeded(other) && h.Tie(at, other.End):
			return kit.Faultf("single-flight", "%v of %v started at %v, just as %v succeeded", l, key, at, other).
				At(l.Started).WithHint("Is there a moment when a caller sees neither the value nor the load? " +
				"It may look for one before, and the other after.")
		}
	}
	return nil
}

// explained holds when a caller who missed got the outcome of some load of its key.
func (h *history) explained(a *ask) *kit.Fault {
	if h.fresh(a.Key, a.Arrived.At) != nil {
		return nil
	}
	return h.Unexplained("single-flight", a).
		WithHint("Each caller of a load gets its value or its error. Only == tells whether two keys are the same.")
}

// sharesOutcome holds when a caller who missed waited only while a load of its key ran, and took its outcome.
func (h *history) sharesOutcome(a *ask) *kit.Fault {
	if h.fresh(a.Key, a.Arrived.At) != nil {
		return nil
	}
	if from, to, next := h.idle(a); h.Later(to, from) {
		return kit.Faultf("single-flight", "%v waited from %v to %v, while no load of %v ran", a, from, to, a.Key).
			At(next).During(from, to).
			WithHint("A miss starts a load at once, and the end of that load should itself wake each of its callers.")
	}
	abandoned := func(l *load) bool { return h.abandoned[l.ID] }
	for _, l := range h.SourcesOf[a.Key] {
		// A load that took no time may have come and gone while the caller was being woken by the one before.
		if !h.Later(l.End, max(a.Arrived.At, l.Started.At)) || h.Later(l.End, a.Gone) || abandoned(l) {
			continue
		}
		tookAnother := len(a.From) > 0 && !slices.Contains(a.From, l) && !slices.ContainsFunc(a.From, abandoned)
		if tookAnother || h.Later(a.Gone, l.End) {
			return kit.Faultf("single-flight", "%v was waiting when %v %s at %v, but returned %s at %v",
				a, l, l.Gives(a.Key), l.End, a.Got(), a.Returned).At(a.Returned).During(l.End, a.Returned.At).
				WithHint("Those who wait for a load share its outcome, even an error. They do not try again.")
		}
	}
	return nil
}

// idle is the first span, perhaps empty, in which a caller waited with no load of its key running.
// next is what ended it: the start of such a load, or else the caller's return.
func (h *history) idle(a *ask) (from, to time.Duration, next kit.Moment) {
	from = a.Arrived.At
	for _, l := range h.SourcesOf[a.Key] {
		if !h.Later(l.Started.At, from) {
			from = max(from, l.End)
		} else if l.Started.At <= a.Gone {
			return from, l.Started.At, l.Started
		}
	}
	return from, a.Gone, a.Returned
}

// independent finds a needless wait that lasted until the load of another key ended.
func (h *history) independent() *kit.Fault {
	byEnd := slices.Clone(h.Sources)
	slices.SortStableFunc(byEnd, func(a, b *load) int { return cmp.Compare(a.End, b.End) })
	return keyed.First(h.Asks, func(a *ask) *kit.Fault {
		from, to, next := h.idle(a)
		// One who got another key's outcome was taken for a caller of that key, not held up by it.
		if !h.Later(to, from) || a.Err == nil && h.explained(a) != nil {
			return nil
		}
		// A search keeps this quick when thousands of callers wait.
		for _, l := range byEnd[sort.Search(len(byEnd), func(i int) bool { return !h.Later(to, byEnd[i].End) }):] {
			if !h.CancelledBy(a.Caller, to) && !h.Tie(l.End, to) {
				break
			}
			if l.Keys[0] != a.Key && !h.Later(l.Started.At, to) {
				return kit.Faultf("independent", "%v asked for %v, and waited from %v to %v behind %v, "+
					"which was for %v", a, a.Key, from, to, l, l.Keys[0]).At(next).During(from, to).
					WithHint("What does a running load hold or use up that another key needs?")
			}
		}
		return nil
	})
}
