package merge

import (
	"cmp"
	"slices"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/reader"
)

// history is a run, sorted by who did what.
type history struct {
	*kit.History
	scenario
	due       time.Duration
	cancelled bool // ctx ends, and does so at due
	offers    []*kit.Transfer
	closes    map[int]kit.Moment // by input
	receives  []*kit.Transfer
	last      *kit.Transfer // the last receive
	received  map[item]bool
}

func check(run *kit.History, s scenario) []*kit.Fault {
	call := run.Calls[0]
	if end := call.Returned.Or(run.End); run.Later(end, 0) {
		return []*kit.Fault{kit.Faultf("all", "%v kept its caller waiting %s", call, run.Between(0, end)).
			At(call.Returned).During(0, end).
			WithHint("Nobody can receive until Merge has returned the channel. Which goroutine should do the waiting?")}
	}
	h := history{History: run, scenario: s, closes: map[int]kit.Moment{}, received: map[item]bool{}}
	_, h.due = extent(s)
	h.cancelled = s.Config.Cancel.Kind != kit.Never
	for _, t := range run.Transfers() {
		switch {
		case !t.Sends:
			h.receives, h.last = append(h.receives, t), t
		case t.Closed:
			h.closes[t.ID] = t.Began
		default:
			h.offers = append(h.offers, t)
		}
	}
	if h.Hung {
		return nil
	}
	stray, order := h.readValues()
	if stray != nil {
		return []*kit.Fault{stray}
	}
	return []*kit.Fault{
		order, h.backpressure(), h.cancels(), cmp.Or(h.closesEarly(), h.keepsBusy(), h.lost(), h.closesLate()),
	}
}

func (h history) item(t *kit.Transfer) item {
	it, _ := itemOf(h.scenario, t.Value, h.Instance)
	return it
}

// isValue reports whether a value went through the channel.
func isValue(t *kit.Transfer) bool { return t.Ended.Happened() && !t.Closed }

// readValues fills in received. It finds a value that should not have come at all, or else one that came too late.
func (h history) readValues() (stray, order *kit.Fault) {
	latest := map[int]item{}
	for _, t := range h.receives {
		switch it, ok := itemOf(h.scenario, t.Value, h.Instance); {
		case !isValue(t):
		case !ok || t.Value == nil && h.received[it]:
			return kit.Faultf("all", "the %v received %v at %v, which no input had sent", t, t.Value, t.Ended).
				At(t.Ended).WithHint("A closed channel gives zero values. How can you tell those from real ones?"), nil
		case h.received[it]:
			return kit.Faultf("all", "the %v received %v twice", t, it).At(t.Ended).
				WithHint("Each value must be sent once. Who else can see the variable that holds it?"), nil
		default:
			if before := latest[it.input]; before.n > it.n && order == nil {
				order = kit.Faultf("order", "the %v received %v after %v", t, it, before).At(t.Ended).
					WithHint("Values keep their order only if each is sent before the next one can be.")
			}
			h.received[it], latest[it.input] = true, it
		}
	}
	return nil, order
}

// live reports whether ctx had not ended by an instant.
func (h history) live(at time.Duration) bool { return !h.cancelled || h.Later(h.due, at) }

// waitEnd is when a receive ended, or ctx did.
func (h history) waitEnd(t *kit.Transfer) time.Duration { return min(t.Ended.Or(h.due), h.due) }

// seen is when a receive ended, or was given up.
func (h history) seen(t *kit.Transfer) time.Duration { return t.Ended.Or(h.due + reader.Looked) }

func (h history) span(from time.Duration, t *kit.Transfer) string {
	if !t.Ended.Happened() && !h.cancelled {
		return "from " + kit.Clock(from) + " on"
	}
	return h.Between(from, h.waitEnd(t))
}

// keepsBusy works backwards, keeping the earliest offer of all that the consumer has yet to get.
// A value that was taken and never came is left to lost.
func (h history) keepsBusy() (f *kit.Fault) {
	offered := map[item]time.Duration{} // a filled input's values have no entry, and so count from 0
	oldest, since := item{}, h.due
	for _, t := range h.offers {
		if offered[h.item(t)] = t.Began.At; !t.Ended.Happened() && t.Began.At < since {
			oldest, since = h.item(t), t.Began.At
		}
	}
	for _, t := range slices.Backward(h.receives) {
		if it := h.item(t); isValue(t) && offered[it] <= since {
			oldest, since = it, offered[it]
		}
		if from := max(since, t.Began.At); h.Later(h.waitEnd(t), from) {
			f = kit.Faultf("keeps-busy", "the %v waited %s, though %v had been offered at %v",
				t, h.span(from, t), oldest, since).At(t.Ended).During(from, h.seen(t)).On(kit.Label(oldest.input)).
				WithHint("What was your code waiting for just then? Every input needs someone listening to it.")
		}
	}
	return f
}

func (h history) closesEarly() *kit.Fault {
	for id := range h.Actors {
		closed, found := h.closes[id], h.last.Ended
		if h.last.Closed && h.live(found.At) && (!closed.Happened() || closed.Seq > found.Seq) {
			return kit.Faultf("close", "the %v found the output closed at %v, while %v was still open",
				h.last, found, h.Lane(id)).At(found).
				WithHint("Whoever closes must know that every input is finished. Are they all counted by then?")
		}
	}
	return nil
}

func (h history) lost() *kit.Fault {
	if h.cancelled && !(h.last.Closed && h.live(h.last.Ended.At)) {
		return nil
	}
	for id, a := range h.Actors {
		for n := range a.Action.Values {
			if it := (item{id, n, h.Instance}); !h.received[it] {
				return kit.Faultf("all", "%v never reached the %v", it, h.last).
					At(h.last.Ended).During(h.seen(h.last), h.seen(h.last)).On(kit.Label(id)).
					WithHint("Only a cancellation may drop a value. On which path is one taken, or left, and not sent?")
			}
		}
	}
	return nil
}

func (h history) closesLate() *kit.Fault {
	values, _ := extent(h.scenario)
	from := h.last.Began.At
	for _, closed := range h.closes {
		from = max(from, closed.At)
	}
	if len(h.closes) < len(h.Actors) || len(h.received) < values || !h.Later(h.waitEnd(h.last), from) {
		return nil
	}
	return kit.Faultf("close", "with no input open and no value to come, the %v waited %s for the output to close",
		h.last, h.span(from, h.last)).At(h.last.Ended).During(from, h.seen(h.last)).
		WithHint("A range over the output ends only when it is closed. Who closes it, and what are they waiting for?")
}

func (h history) backpressure() *kit.Fault {
	all := kit.Records[held](h.History)
	if len(all) == 0 {
		return nil
	}
	return kit.Faultf("backpressure", "by %v, %d values had been taken and not received; the most allowed is %d",
		all[0].At, all[0].Value, mostHeld(h.scenario)).During(all[0].At, all[0].At).On(mergeLane).
		WithHint("A slow consumer must slow the inputs down. Where do the values pile up instead?")
}

func (h history) cancels() *kit.Fault {
	if !h.cancelled {
		return nil
	}
	t := h.last
	if !t.Closed || h.Later(t.Ended.At, max(h.due, t.Began.At)) {
		return kit.Faultf("cancel", "ctx ended at %v, but just after that the output was still open", h.due).
			During(h.due, h.due+reader.Looked).On(t.Label).
			WithHint("A bare receive, a bare send and a range do not watch ctx. Where was each goroutine waiting?")
	}
	for _, t := range h.offers {
		if h.Later(t.Ended.At, h.due) {
			return kit.Faultf("cancel", "ctx ended at %v, but %v was taken from %v at %v",
				h.due, h.item(t), t, t.Ended).
				At(t.Ended).WithHint("After a cancellation the values belong to whoever reads the input next.")
		}
	}
	return nil
}
