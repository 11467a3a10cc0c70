package batcher

import (
	"maps"
	"slices"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/keyed"
)

// stay is a span, from a caller's arrival, in which its key was surely in the open batch.
// Where the contract leaves a choice, as it does after a cancellation, it is the shortest.
type stay struct {
	*ask
	to   time.Duration
	sent kit.Moment // when its fetch started, if one did
}

func (h *history) stayOf(a *ask) stay {
	if fetches := h.awaited[a.ID]; len(fetches) > 0 {
		return stay{a, min(a.Gone, fetches[0].Started.At), fetches[0].Started}
	}
	return stay{ask: a, to: a.Gone}
}

// delay is a stay that went on past the time when the batch was due to be fetched.
type delay struct {
	stay
	due time.Duration
}

func (h *history) pastWindow() *delay {
	for _, s := range h.stays {
		if due := s.Arrived.At + h.MaxWait; h.Later(s.to, due) {
			return &delay{s, due}
		}
	}
	return nil
}

// pastFull finds the arrival that filled a batch which was not then fetched. The delay lasts until a key leaves it.
func (h *history) pastFull() *delay {
	open := map[keyed.Key]time.Duration{} // for each key, the end of the stay that lasts longest
	for _, s := range h.stays {
		if open[s.Key] = max(open[s.Key], s.to); len(open) < h.MaxSize {
			continue
		}
		// Dropping the keys that have gone only now keeps a large batch cheap to judge.
		maps.DeleteFunc(open, func(_ keyed.Key, to time.Duration) bool { return !h.Later(to, s.Arrived.At) })
		if len(open) >= h.MaxSize {
			s.to = slices.Min(slices.Collect(maps.Values(open)))
			return &delay{s, s.Arrived.At}
		}
	}
	return nil
}

// heldUp finds an earlier fetch whose end explains the delay.
func (h *history) heldUp(d *delay) *kit.Fault {
	ranByDue := func(f *fetch) bool { return !h.Later(f.Started.At, d.due) && h.Later(f.End, d.Arrived.At) }
	if d == nil || !slices.ContainsFunc(h.Sources, ranByDue) {
		return nil
	}
	for _, f := range h.Sources {
		explains := h.Tie(d.to, f.End) || h.Tie(d.to, f.End+h.MaxWait) || d.Left && h.Tie(d.to, d.Gone)
		if explains && h.Later(d.to, f.Started.At) && h.Later(f.End, d.Arrived.At) {
			return kit.Faultf("overlap", "the batch of %v was due at %v, but waited until %v behind %v",
				d.ask, d.due, d.to, f).At(d.sent).During(d.due, d.to).
				WithHint("While a fetch runs, what does it keep busy that the next batch needs?")
		}
	}
	return nil
}

func (h *history) lateWhenFull(d *delay) *kit.Fault {
	if d == nil {
		return nil
	}
	return kit.Faultf("size", "%v filled a batch at %v (maxSize %d), but its keys went on waiting until %v",
		d.ask, d.due, h.MaxSize, d.to).At(d.sent).During(d.due, d.to).
		WithHint("The Load that fills a batch should send it off, without waiting for a timer or for one more key.")
}

func (h *history) lateWhenDue(d *delay) *kit.Fault {
	if d == nil {
		return nil
	}
	return kit.Faultf("window", "%v asked for %v at %v, so its batch was due by %v, but it went on waiting until %v",
		d.ask, d.Key, d.Arrived, d.due, d.to).At(d.sent).During(d.due, d.to).
		WithHint("The window starts with the Load that opens a batch, and nothing that comes later moves it.")
}
