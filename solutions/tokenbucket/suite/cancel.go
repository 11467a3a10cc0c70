package tokenbucket

import (
	"fmt"
	"slices"

	"example.com/inflight/grader/sim"
	"example.com/inflight/grader/timeline"
	"example.com/inflight/solutions/internal/words"
)

const keptTokens = "A caller that goes without its tokens, with nobody behind it, must leave the bucket as if it had never come."

func (l *ledger) cancel() *sim.Violation {
	return sim.First(l.Cancels(), l.delaysThoseBehind(), l.stalledByCancel(), l.refusedByCancel())
}

// delaysThoseBehind finds a waiter that a cancellation made later than it would have been.
func (l *ledger) delaysThoseBehind() *sim.Violation {
	if !l.Hung && l.fifo() != nil {
		return nil
	}
	for _, leaver := range l.entries {
		if !leaver.gap {
			continue
		}
		for _, e := range l.entries {
			stranded := l.Hung && e.queued() && !e.Returned.Happened() && !e.Cancelled.Happened() && !l.Later(leaver.end, e.end)
			delayed := l.mayBeBehind(e, leaver) && l.Later(e.end, max(e.booked.Holds(0), leaver.end)) && l.Later(l.adrift, e.end)
			if !stranded && !delayed {
				continue
			}
			due := max(e.Arrived.At, e.booked.Exact().Holds(0))
			outcome := "it waited until " + timeline.Clock(e.end)
			if stranded {
				outcome = "it was never served"
			}
			return &sim.Violation{
				Message: fmt.Sprintf("%s was due by %s, but after %s left the line at %s, %s",
					e.Label, timeline.Clock(due), leaver.Label, timeline.Clock(leaver.end), outcome),
				Hint: "When a waiter leaves, what tells those behind it when to go? Who gets the tokens saved so far?",
				From: min(due, e.end), To: e.end, Lanes: []string{e.Label, leaver.Label}, Event: e.Returned,
			}
		}
	}
	return nil
}

// stalledByCancel is the run's stall, if a caller who left explains it.
func (l *ledger) stalledByCancel() *sim.Violation {
	if l.stall == nil {
		return nil
	}
	leaver, someoneLeft := l.LeftBy(l.stall.From)
	if !someoneLeft {
		return nil
	}
	v := l.stall.Violation(l.History)
	switch forfeited := l.config.Late(l.History, l.requests(true), l.open); {
	case l.Hung && l.stall.To >= l.End:
		v.Hint = "What does a waiter that leaves still hold, or leave in the line?"
	case forfeited == nil || l.Later(forfeited.From, l.stall.To):
		v.Hint = keptTokens
	default:
		return nil
	}
	v.Message = fmt.Sprintf("after %s, %s", l.Departure(leaver), v.Message)
	v.Lanes = append(v.Lanes, leaver.Label)
	return v
}

// refusedByCancel finds an Allow that lacked only the tokens of a caller who left.
func (l *ledger) refusedByCancel() *sim.Violation {
	i := slices.IndexFunc(l.entries, func(e entry) bool { return l.refusedInError(e, false) && !l.refusedInError(e, true) })
	if i < 0 {
		return nil
	}
	e := l.entries[i]
	leaver, someoneLeft := l.LeftBy(e.end)
	if !someoneLeft {
		return nil
	}
	v := l.Blame(e.Visit, keptTokens, "after %s, %s's %s returned false at %s, though the bucket should have held %s",
		l.Departure(leaver), e.Label, e.ask, timeline.Clock(e.end), words.Count(e.tokens, "token"))
	v.Lanes = append(v.Lanes, leaver.Label)
	return v
}
