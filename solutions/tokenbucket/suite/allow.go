package tokenbucket

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/inflight/grader/sim"
	"example.com/inflight/grader/timeline"
	"example.com/inflight/solutions/internal/bucket"
	"example.com/inflight/solutions/internal/rules"
	"example.com/inflight/solutions/internal/words"
)

func (l *ledger) allow() *sim.Violation {
	for _, e := range l.entries {
		if !e.allow {
			continue
		}
		if v := sim.First(l.blocks(e), l.jumpsLine(e)); v != nil {
			return v
		}
		// If the tokens are missing only since a cancellation, that rule explains it.
		if l.refusedInError(e, true) && l.burst() == nil {
			return l.Blame(e.Visit, "Count the fractions, and what an earlier refusal took. A call that is under way is not a waiter.",
				"%s's %s returned false at %s, though the bucket held %s and nobody waited",
				e.Label, e.ask, timeline.Clock(e.end), words.Count(e.tokens, "token"))
		}
	}
	return l.allowsTooMuch()
}

func (l *ledger) blocks(e entry) *sim.Violation {
	if !l.Later(e.end, e.Arrived.At) {
		return nil
	}
	return &sim.Violation{
		Message: fmt.Sprintf("%s's %s blocked %s", e.Label, e.ask, rules.Between(l.History, e.Arrived.At, e.end)),
		Hint:    "Allow must not need anything that another call holds while time passes.",
		From:    e.Arrived.At, To: e.end, Lanes: []string{e.Label}, Event: e.Returned,
	}
}

func (l *ledger) jumpsLine(e entry) *sim.Violation {
	if !e.granted() || l.isOpen(e.end) {
		return nil
	}
	for _, waiter := range l.entries {
		if waiter.queued() && l.Later(e.end, waiter.Arrived.At) && l.Later(waiter.end, e.end) {
			return &sim.Violation{
				Message: fmt.Sprintf("%s's %s returned true at %s, while %s waited", e.Label, e.ask, timeline.Clock(e.end), waiter.Label),
				Hint:    "While anyone waits, the tokens that come in are theirs.",
				From:    e.end, To: e.end, Lanes: []string{e.Label, waiter.Label}, Event: e.Returned,
			}
		}
	}
	return nil
}

// refusedInError reports whether an Allow was false with no excuse on any reading
// of the ties. With forfeit, calls of Wait that failed count as having taken their tokens.
func (l *ledger) refusedInError(e entry, forfeit bool) bool {
	if !e.allow || e.granted() || !e.Returned.Happened() || l.isOpen(e.end) {
		return false
	}
	var takers []entry
	for _, other := range l.entries {
		if l.precedes(e, other) {
			continue
		}
		grantedAtOnce := other.granted() && l.Tie(other.Arrived.At, other.end)
		if !other.allow && !grantedAtOnce && !l.precedes(other, e) {
			return false
		}
		if other.granted() || forfeit && !other.allow {
			takers = append(takers, other)
		}
	}
	slices.SortFunc(takers, func(a, b entry) int { return cmp.Compare(a.end, b.end) })
	level := l.config.Level(l.History)
	for _, taker := range takers {
		level.Take(taker.end, taker.tokens)
	}
	return level.SurelyHolds(e.end, e.tokens)
}

// allowsTooMuch finds an excess that Allow alone was granted.
func (l *ledger) allowsTooMuch() *sim.Violation {
	var grants []bucket.Request
	for _, e := range l.entries {
		if e.allow && e.granted() && !l.isOpen(e.end) {
			grants = append(grants, e.request())
		}
	}
	excess := l.config.Early(l.History, grants)
	if excess == nil {
		return nil
	}
	v := excess.Violation("token", "granted by Allow")
	v.Hint = "Allow may say yes only to tokens that exist, and must take them in the same step."
	return v
}
