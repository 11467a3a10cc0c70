package tokenbucket

import (
	"cmp"
	"slices"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/bucket"
	"example.com/inflight/solutions/internal/words"
)

// allow is all of that rule but refusal.
func (l *ledger) allow() *kit.Fault {
	for _, e := range l.entries {
		if !e.allow {
			continue
		}
		if l.Later(e.end, e.Arrived.At) {
			return kit.Faultf("allow", "%v's %s blocked %s", e, e.ask, l.Between(e.Arrived.At, e.end)).
				WithHint("Allow must not need anything that another call holds while time passes.").
				At(e.Returned).During(e.Arrived.At, e.end)
		}
		if f := l.jumpsLine(e); f != nil {
			return f
		}
	}
	return l.allowsTooMuch()
}

func (l *ledger) jumpsLine(e entry) *kit.Fault {
	if !e.granted() || l.isOpen(e.end) {
		return nil
	}
	for _, waiter := range l.entries {
		if waiter.queued() && l.Later(e.end, waiter.Arrived.At) && l.Later(waiter.end, e.end) {
			return kit.Faultf("allow", "%v's %s returned true at %v, while %v waited", e, e.ask, e.end, waiter).
				At(e.Returned).WithHint("While anyone waits, the tokens that come in are theirs.")
		}
	}
	return nil
}

// refusal finds an Allow that was false in error.
// If it lacked only the tokens of a caller who left, that breaks cancel.
func (l *ledger) refusal() *kit.Fault {
	for _, e := range l.entries {
		if !l.refusedInError(e, false) {
			continue
		}
		tokens := words.Count(e.tokens, "token")
		if l.refusedInError(e, true) {
			return kit.Faultf("allow", "%v's %s returned false at %v, though the bucket held %s and nobody waited",
				e, e.ask, e.end, tokens).At(e.Returned).
				WithHint("Count the fractions, " +
					"and what an earlier refusal took. A call that is under way is not a waiter.")
		}
		f := kit.Faultf("cancel", "%v's %s returned false at %v, though the bucket should have held %s",
			e, e.ask, e.end, tokens)
		if f = l.afterLeaver(f.At(e.Returned)); f != nil {
			return f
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
func (l *ledger) allowsTooMuch() *kit.Fault {
	var grants []bucket.Request
	for _, e := range l.entries {
		if e.allow && e.granted() && !l.isOpen(e.end) {
			grants = append(grants, e.request())
		}
	}
	return l.config.Early(l.History, grants).Fault("token", "granted by Allow").As("allow").
		WithHint("Allow may say yes only to tokens that exist, and must take them in the same step.")
}
