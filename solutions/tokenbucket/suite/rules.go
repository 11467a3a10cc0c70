package tokenbucket

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/bucket"
)

// burst judges the calls that the first tokens cover. A refusal among calls that overlap is left to allow.
func (l *ledger) burst() *kit.Fault {
	asked := 0
	for _, e := range l.entries {
		if asked += e.tokens; asked > l.config.Capacity || e.Cancel.Kind != kit.Never {
			break
		}
		if e.granted() || !e.Returned.Happened() || !l.alone(e) || e.allow && !l.refusedInError(e, false) {
			continue
		}
		return kit.Faultf("burst", "%v's %s returned %s, though a new bucket holds %d",
			e, e.ask, e.Outcome(), l.config.Capacity).
			At(e.Returned).WithHint("What does a new bucket hold? All of it may be taken at once.")
	}
	return nil
}

func (l *ledger) alone(e entry) bool {
	return !slices.ContainsFunc(l.entries, func(other entry) bool {
		return other.ID != e.ID && !l.precedes(other, e) && !l.precedes(e, other)
	})
}

func (l *ledger) rate() *kit.Fault {
	required := slices.DeleteFunc(l.requests(false), func(r bucket.Request) bool { return !l.Later(l.rateEnds, r.To) })
	f := l.config.Early(l.History, required).Fault("token", "granted")
	if f == nil {
		return nil
	}
	if _, someoneLeft := l.LeftBy(f.To); someoneLeft {
		f.Hint = "If a cancelled waiter's tokens are given back, " +
			"who else was already counting on the time that they took?"
	}
	return f
}

// manyCancels is rate for the whole run, even after a second cancellation.
func (l *ledger) manyCancels() *kit.Fault {
	if l.rateEnds == never {
		return nil
	}
	return l.config.Early(l.History, l.requests(false)).Fault("token", "granted").As("many-cancels").
		WithHint("If each waiter that leaves gives tokens back, " +
			"can the same ones come back twice, or be owed to another?")
}

// stalls is rate for calls that may have been held up, whose grants can have come at any moment of the call.
func (l *ledger) stalls() *kit.Fault {
	var calls []bucket.Request
	for _, e := range l.entries {
		calls = append(calls, e.request())
	}
	return l.config.SurelyEarly(l.History, calls).Fault("token", "asked for and granted").As("stalls").
		WithHint("Time can pass between any two lines. " +
			"Can an old reading of the clock or the tokens replace a newer one?")
}

// late is the run's stall, which breaks burst if the waiter wanted only the tokens of a new bucket.
func (l *ledger) late() *kit.Fault {
	f := l.stall.Fault(l.History)
	if f != nil && l.stall.Burst && !l.Hung {
		f.Rule = "burst"
	}
	return f
}

func (l *ledger) fifo() *kit.Fault {
	const hint = "Tokens that exist may be owed to someone. " +
		"What tells a newcomer, or a waiter that wakes, that it is not first?"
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
			return kit.Faultf("fifo", "%v was granted at %v, ahead of %v, which had waited since %v",
				e, e.end, patient, patient.Arrived).WithHint(hint).At(e.Returned).During(patient.Arrived.At, e.end)
		}
	}
	return nil
}

func (l *ledger) badCount() *kit.Fault {
	for _, e := range l.invalid {
		what := fmt.Sprintf("n = %d with capacity %d", e.tokens, l.config.Capacity)
		if e.allow && e.Err == nil {
			return kit.Faultf("bad-args", "Allow returned true for %s", what).At(e.Returned).On(e.Label).
				WithHint("Allow has invalid arguments too.")
		}
		call := *e.Call
		call.Label = e.method()
		if f := cmp.Or(l.CheckRefused(&call, what).During(e.Arrived.At, e.Returned.At), l.disturbedBy(e)); f != nil {
			return f.On(e.Label)
		}
	}
	return nil
}

// disturbedBy finds a bucket that was right until an invalid call, and early or late from then on.
func (l *ledger) disturbedBy(invalid entry) *kit.Fault {
	f := cmp.Or(l.stall.Fault(l.History), l.rate())
	if f == nil || l.Later(invalid.Arrived.At, f.To) || l.stall != nil && !l.Later(f.From, invalid.Arrived.At) {
		return nil
	}
	f.Message = fmt.Sprintf("after the invalid %s, %s", invalid.ask, f.Message)
	return f.As("bad-args").WithHint("An invalid call must leave the bucket as it was. Check n before anything else.")
}
