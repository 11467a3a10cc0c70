package tokenbucket

import (
	"fmt"

	"example.com/inflight/grader/kit"
)

const keptTokens = "A caller that goes without its tokens, with nobody behind it, " +
	"must leave the bucket as if it had never come."

// delaysThoseBehind finds a waiter that a cancellation made later than it would have been.
func (l *ledger) delaysThoseBehind() *kit.Fault {
	for _, leaver := range l.entries {
		if !leaver.gap {
			continue
		}
		for _, e := range l.entries {
			waiting := e.queued() && !e.Returned.Happened() && !e.Cancelled.Happened()
			stranded := l.Hung && waiting && !l.Later(leaver.end, e.end)
			delayed := l.mayBeBehind(e, leaver) && l.Later(e.end, max(e.booked.Holds(0), leaver.end)) &&
				l.Later(l.rateEnds, e.end)
			if !stranded && !delayed {
				continue
			}
			due, outcome := max(e.Arrived.At, e.booked.Exact().Holds(0)), "it waited until "+kit.Clock(e.end)
			if stranded {
				outcome = "it was never served"
			}
			return kit.Faultf("cancel", "%v was due by %v, but after %v left the line at %v, %s",
				e, due, leaver, leaver.end, outcome).At(e.Returned).During(min(due, e.end), e.end).
				WithHint("When a waiter leaves, " +
					"what tells those behind it when to go? Who gets the tokens saved so far?")
		}
	}
	return nil
}

// stalledByCancel is the run's stall, if a caller who left explains it.
func (l *ledger) stalledByCancel() *kit.Fault {
	if l.stall == nil {
		return nil
	}
	f := l.afterLeaver(l.stall.Fault(l.History))
	if l.Hung && l.stall.To >= l.End {
		return f.WithHint("What does a waiter that leaves still hold, or leave in the line?")
	}
	if forfeited := l.config.Late(l.History, l.requests(true), l.open); forfeited != nil &&
		!l.Later(forfeited.From, l.stall.To) {
		return nil // it would be late even if those who left had taken their tokens
	}
	return f
}

// afterLeaver charges a fault to the last caller who had left by then. It is nil if nobody had.
func (l *ledger) afterLeaver(f *kit.Fault) *kit.Fault {
	leaver, someoneLeft := l.LeftBy(f.From)
	if !someoneLeft {
		return nil
	}
	how := "was cancelled"
	if left := l.WaitEnd(leaver); !l.CancelledBy(leaver, left) {
		how = "gave up at " + kit.Clock(left)
	}
	f.Message = fmt.Sprintf("after %s %s, %s", leaver.Label, how, f.Message)
	return f.As("cancel").WithHint(keptTokens).On(leaver.Label)
}
