package pubsub

import (
	"cmp"
	"errors"

	"example.com/inflight/grader/kit"
)

// history is a run, sorted by who did what.
type history struct {
	*kit.History
	scenario
	// closing is when the first Close was called, and closed when any first returned.
	closing, closed kit.Moment
	published       []*kit.Call // those that returned nil, in order of arrival
	subscribers     []*subscriber
}

func (h *history) method(c *kit.Call) method {
	if c.ID == len(h.Actors) {
		return closeHub
	}
	return h.Actors[c.ID].Action.Method
}

func check(run *kit.History, s scenario, errClosed error) (faults []*kit.Fault) {
	h := &history{History: run, scenario: s}
	reads := map[int][]*kit.Transfer{}
	for _, t := range h.Transfers() {
		reads[t.ID] = append(reads[t.ID], t)
	}
	for _, c := range h.Calls {
		if end := c.Returned.Or(h.End); h.Later(end, c.Arrived.At) {
			return []*kit.Fault{kit.Faultf("slow", "%v was blocked in %s %s",
				c, h.method(c), h.Between(c.Arrived.At, end)).At(c.Returned).During(c.Arrived.At, end).
				WithHint("No call may wait for a reader, or for a lock whose holder does. Why did this one wait?")}
		}
		switch m := h.method(c); {
		case m == closeHub:
			if h.closing = cmp.Or(h.closing, c.Arrived); !h.closed.Happened() || c.Returned.Seq < h.closed.Seq {
				h.closed = c.Returned
			}
		case m == publish && c.Err == nil:
			h.published = append(h.published, c)
		case m == subscribe && c.Err == nil:
			h.subscribers = append(h.subscribers, &subscriber{history: h, Call: c, reads: reads[c.ID]})
		}
	}
	if h.Hung {
		return nil
	}
	for _, c := range h.Calls {
		faults = append(faults, h.answers(c, errClosed))
	}
	if f := cmp.Or(faults...); f != nil {
		return faults // what the subscribers should get depends on these
	}
	return append(h.checkSubscribers(), h.leftOver())
}

// answers checks the error of a call.
func (h *history) answers(c *kit.Call, errClosed error) *kit.Fault {
	m := h.method(c)
	mayBeClosed, isClosed := h.closing.Seq < c.Returned.Seq, h.closed.Seq < c.Arrived.Seq
	mayBeCancelled := c.PreCancelled() || h.CancelledBefore(c, c.Returned)
	fault := func(rule, though, hint string) *kit.Fault {
		return kit.Faultf(rule, "the %s of %v returned %s at %v, though %s", m, c, c.Outcome(), c.Returned, though).
			At(c.Returned).WithHint(hint)
	}
	switch {
	case m == closeHub, c.Err != nil && mayBeClosed && errors.Is(c.Err, errClosed),
		mayBeCancelled && c.ReportsCancel(c.Err):
		return nil
	case isClosed:
		return fault("close", "a Close had returned before it began",
			"Once any Close has returned, every call must see that, and fail with ErrClosed.")
	case c.PreCancelled(), c.Err != nil && mayBeCancelled:
		return fault("cancel", "its context had ended", "Look at ctx first, and return its own error.")
	case c.Err != nil && mayBeClosed:
		return fault("close", "only ErrClosed may report a Close", "If you wrap ErrClosed, use %w.")
	case c.Err != nil:
		return fault("deliver", "the hub was open", "A subscriber with no room is no error, and nor is having none.")
	}
	return nil
}

func (h *history) leftOver() *kit.Fault {
	counts := kit.Records[census](h.History)
	if len(counts) == 0 {
		return nil
	}
	at := counts[0].At
	return kit.Faultf("no-leaks", "all %d subscriptions had ended by %v, but the hub still had %d goroutines",
		len(h.subscribers), at, counts[0].Value).During(at, at).On(hubLane).
		WithHint("What a subscription starts must end with that subscription, and not only with the hub.")
}
