package tokenbucket

import (
	"fmt"
	"slices"

	"example.com/inflight/grader/sim"
	"example.com/inflight/grader/timeline"
	"example.com/inflight/solutions/internal/bucket"
	"example.com/inflight/solutions/internal/callers"
	"example.com/inflight/solutions/internal/rules"
)

// burst judges the calls that the first tokens cover. A refusal among calls that overlap is left to allow.
func (l *ledger) burst() *sim.Violation {
	const hint = "What does a new bucket hold? All of it may be taken at once."
	asked := 0
	for _, e := range l.entries {
		if asked += e.tokens; asked > l.config.Capacity || e.Cancel.Kind != sim.Never {
			break
		}
		switch {
		case e.granted() || !e.Returned.Happened() || !l.alone(e):
		case !e.allow:
			return l.Blame(e.Visit, hint, "%s's %s returned %s, though a new bucket holds %d", e.Label, e.ask, e.Outcome(), l.config.Capacity)
		case l.refusedInError(e, false):
			return l.Blame(e.Visit, hint, "%s's %s returned false, though a new bucket holds %d", e.Label, e.ask, l.config.Capacity)
		}
	}
	if l.stall != nil && l.stall.Burst && l.stalledByCancel() == nil {
		return l.stall.Violation(l.History)
	}
	return nil
}

func (l *ledger) alone(e entry) bool {
	return !slices.ContainsFunc(l.entries, func(other entry) bool {
		return other.ID != e.ID && !l.precedes(other, e) && !l.precedes(e, other)
	})
}

// excess is the first span that breaks the rate while the rate is required.
func (l *ledger) excess() *bucket.Excess {
	return l.config.Early(l.History, slices.DeleteFunc(l.requests(false), func(r bucket.Request) bool { return !l.Later(l.adrift, r.To) }))
}

func (l *ledger) rate() *sim.Violation {
	excess := l.excess()
	if excess == nil {
		return nil
	}
	v := excess.Violation("token", "granted")
	if _, someoneLeft := l.LeftBy(v.To); someoneLeft {
		v.Hint = "If a cancelled waiter's tokens are given back, who else was already counting on the time that they took?"
	}
	return v
}

func (l *ledger) manyCancels() *sim.Violation {
	if l.adrift == never || l.excess() != nil {
		return nil
	}
	excess := l.config.Early(l.History, l.requests(false))
	if excess == nil {
		return nil
	}
	v := excess.Violation("token", "granted")
	v.Hint = "If each waiter that leaves gives tokens back, can the same ones come back twice, or be owed to another?"
	return v
}

// stalls is rate for calls that may have been held up, whose grants can have come at any moment of the call.
func (l *ledger) stalls() *sim.Violation {
	if !l.config.heldUp {
		return nil
	}
	var calls []bucket.Request
	for _, e := range l.entries {
		calls = append(calls, e.request())
	}
	excess := l.config.SurelyEarly(l.History, calls)
	if excess == nil {
		return nil
	}
	v := excess.Violation("token", "asked for and granted")
	v.Hint = "Time can pass between any two lines. Can an old reading of the clock or the tokens replace a newer one?"
	return v
}

func (l *ledger) onTime() *sim.Violation {
	if !l.Hung && l.burst() != nil {
		return nil
	}
	if l.stall == nil || l.stalledByCancel() != nil || l.fifo() != nil {
		return l.Served()
	}
	return l.stall.Violation(l.History)
}

func (l *ledger) fifo() *sim.Violation {
	// Of those who arrived at an earlier instant, only the one who stayed longest matters.
	var patient *entry
	earlier := 0
	for _, e := range l.entries {
		for ; l.Later(e.Arrived.At, l.entries[earlier].Arrived.At); earlier++ {
			if other := &l.entries[earlier]; other.queued() && (patient == nil || other.end > patient.end) {
				patient = other
			}
		}
		if e.queued() && e.granted() && patient != nil && l.Later(patient.end, e.end) && !l.isOpen(e.end) {
			return &sim.Violation{
				Message: fmt.Sprintf("%s was granted at %s, ahead of %s, which had waited since %s",
					e.Label, timeline.Clock(e.end), patient.Label, timeline.Clock(patient.Arrived.At)),
				Hint: "Tokens that exist may be owed to someone. What tells a newcomer, or a waiter that wakes, that it is not first?",
				From: patient.Arrived.At, To: e.end, Lanes: []string{patient.Label, e.Label}, Event: e.Returned,
			}
		}
	}
	return nil
}

func (l *ledger) badCount() *sim.Violation {
	for _, v := range l.invalid {
		a := askOf(v.Caller.Arg)
		call := *v.Call
		call.Label = "Wait"
		if a.allow {
			call.Label = "Allow"
		}
		what := fmt.Sprintf("n = %d with capacity %d", a.tokens, l.config.Capacity)
		if a.allow && v.Err == nil {
			return l.Blame(v, "Allow has invalid arguments too.", "Allow returned true for %s", what)
		}
		if violation := sim.First(rules.Rejected(l.History, &call, what), l.disturbedBy(v)); violation != nil {
			violation.Lanes = slices.Insert(violation.Lanes, 0, v.Label)
			if violation.To == 0 {
				violation.From, violation.To = v.Arrived.At, v.Returned.At
			}
			return violation
		}
	}
	return nil
}

// disturbedBy finds a bucket that was right until an invalid call, and early or late from then on.
func (l *ledger) disturbedBy(invalid callers.Visit) *sim.Violation {
	v := l.rate()
	if l.stall != nil {
		v = l.stall.Violation(l.History)
	}
	if v == nil || l.stall != nil && !l.Later(v.From, invalid.Arrived.At) {
		return nil
	}
	v.Message = fmt.Sprintf("after the invalid %s, %s", invalid.Note, v.Message)
	v.Hint = "An invalid call must leave the bucket as it was. Check n before anything else."
	return v
}
