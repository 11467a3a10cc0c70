package pubsub

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/reader"
	"example.com/inflight/solutions/internal/words"
)

// subscriber is a Subscribe that returned nil, and what came of it.
type subscriber struct {
	*history
	*kit.Call
	reads []*kit.Transfer
	got   []delivery  // in order of receiving
	place map[int]int // in got, by the publisher's ID
}

// delivery is a Publish, and the receive that got its value.
type delivery struct {
	*kit.Call
	read *kit.Transfer
}

func (h *history) checkSubscribers() (faults []*kit.Fault) {
	publishers, publishesNil := map[any]*kit.Call{}, nilPublisher(h.scenario)
	for _, c := range h.Calls {
		if c.ID == publishesNil {
			publishers[nil] = c
		} else if h.method(c) == publish {
			publishers[value{c.ID, h.Instance}] = c
		}
	}
	for _, s := range h.subscribers {
		if stray := s.readValues(publishers); stray != nil {
			return []*kit.Fault{stray}
		}
	}
	crowded := slices.ContainsFunc(h.subscribers, (*subscriber).overrun)
	for i, s := range h.subscribers {
		order := s.order()
		faults = append(faults, order, s.staysOpen(),
			cmp.Or(s.closesEarly(), s.timely(), s.overfull(), s.missed(crowded)))
		// It is enough to compare so many: a scenario with more subscribers publishes only one value.
		const neighbours = 8
		for _, other := range h.subscribers[max(0, i-neighbours):i] {
			faults = append(faults, cmp.Or(order, s.agrees(other)))
		}
	}
	return faults
}

// readValues fills in got and place, unless a value should not have come.
func (s *subscriber) readValues(publishers map[any]*kit.Call) *kit.Fault {
	s.place = map[int]int{}
	for _, t := range s.reads {
		if t.Closed || !t.Ended.Happened() {
			continue
		}
		fault := func(rule, which, hint string) *kit.Fault {
			return kit.Faultf(rule, "%v received %v at %v, which %s", t, t.Value, t.Ended, which).
				At(t.Ended).WithHint(hint)
		}
		var p *kit.Call
		if _, ours := t.Value.(value); ours || t.Value == nil {
			p = publishers[t.Value]
		}
		if p == nil {
			return fault("deliver", "nobody had published", "A closed channel gives zero values. Is one passed on?")
		}
		switch _, again := s.place[p.ID]; {
		case again:
			return fault("deliver", "it already had", "Can a subscriber come up twice while you go through them?")
		case p.Err != nil:
			return fault("close", "Publish had refused", "Decide that the hub is open, and send, in one step.").
				On(p.Label)
		case p.Returned.Seq < s.Arrived.Seq:
			return fault("deliver", "was published before it subscribed",
				"Who gets a value must be settled by the time that Publish returns.").On(p.Label)
		}
		s.place[p.ID], s.got = len(s.got), append(s.got, delivery{p, t})
	}
	return nil
}

// ending is when the channel must close, under which rule, and why.
func (s *subscriber) ending() (at time.Duration, rule, cause string) {
	if s.Cancelled.Happened() && s.Cancelled.At < s.closing.At {
		return s.Cancelled.At, "cancel", "its context ended"
	}
	return s.closing.At, "close", "Close was called"
}

func (s *subscriber) staysOpen() *kit.Fault {
	last := s.reads[len(s.reads)-1]
	at, rule, cause := s.ending()
	if !last.Closed || s.Later(last.Ended.At, max(at, last.Began.At)) {
		return kit.Faultf(rule, "the channel of %v was still open just after %v, when %s", last, at, cause).
			During(at, at+reader.Looked).
			WithHint("Who closes this channel, and do they know of it by then? They must not wait for a reader.")
	}
	return nil
}

func (s *subscriber) closesEarly() *kit.Fault {
	last := s.reads[len(s.reads)-1]
	if !last.Closed || s.closing.Seq < last.Ended.Seq || s.CancelledBefore(s.Call, last.Ended) {
		return nil
	}
	rule := "deliver"
	if s.overrun() {
		rule = "slow"
	}
	return kit.Faultf(rule, "%v found its channel closed at %v, with its context live and the hub open",
		last, last.Ended).At(last.Ended).WithHint("Only its own context, or Close, ends a subscription.")
}

// timely finds a value that came only after a wait which should have ended with its Publish.
func (s *subscriber) timely() *kit.Fault {
	var wait *kit.Transfer
	for _, d := range s.got {
		if s.Later(d.read.Ended.At, d.read.Began.At) {
			wait = d.read
		}
		if wait != nil && s.Later(wait.Ended.At, d.Arrived.At) {
			return kit.Faultf("deliver", "%v published at %v, but %v was kept waiting for that value until %v",
				d.Call, d.Arrived, wait, d.read.Ended).
				At(wait.Ended).During(max(d.Arrived.At, wait.Began.At), wait.Ended.At).
				WithHint("What does a value wait for between Publish and the subscriber's channel?")
		}
	}
	return nil
}

// readBefore counts the values that it received at instants before this one, and readBy in this one too.
func (s *subscriber) readBefore(at time.Duration) int {
	return sort.Search(len(s.got), func(i int) bool { return !s.Later(at, s.got[i].read.Ended.At) })
}

func (s *subscriber) readBy(at time.Duration) int {
	return sort.Search(len(s.got), func(i int) bool { return s.Later(s.got[i].read.Ended.At, at) })
}

// accepted lists the calls of Publish that reached it, in order of arrival.
func (s *subscriber) accepted() []*kit.Call {
	return slices.DeleteFunc(slices.Clone(s.published), func(p *kit.Call) bool { _, ok := s.place[p.ID]; return !ok })
}

// owed reports whether it must get a value, given room.
func (s *subscriber) owed(p *kit.Call) bool {
	return s.Returned.Seq < p.Arrived.Seq && (!s.Cancelled.Happened() || s.Later(s.Cancelled.At, p.Arrived.At))
}

// overrun reports whether it may ever have been offered more than it had room for. It only decides blame.
func (s *subscriber) overrun() bool {
	offered := 0
	return slices.ContainsFunc(s.published, func(p *kit.Call) bool {
		if at, _, _ := s.ending(); s.Arrived.Seq < p.Returned.Seq && !s.Later(p.Arrived.At, at) {
			offered++
		}
		return offered-s.readBefore(p.Arrived.At) > s.Config.Buffer
	})
}

// overfull counts all the room that was made in the instant of a Publish.
func (s *subscriber) overfull() *kit.Fault {
	for i, p := range s.accepted() {
		if unread := i + 1 - s.readBy(p.Arrived.At); unread > s.Config.Buffer {
			return kit.Faultf("slow", "%v had %d unread values once %v had published at %v, with buffer %d",
				s.Call, unread, p, p.Arrived, s.Config.Buffer).At(p.Returned).
				WithHint("Count every place where a value can wait. A goroutine that holds one is such a place.")
		}
	}
	return nil
}

// missed counts none of the room that was made in the instant of a Publish, and every value that may have gone first.
func (s *subscriber) missed(crowded bool) *kit.Fault {
	accepted := s.accepted()
	for _, p := range s.published {
		ahead := sort.Search(len(accepted), func(i int) bool { return accepted[i].Arrived.Seq > p.Returned.Seq })
		unread := ahead - s.readBefore(p.Arrived.At)
		if _, got := s.place[p.ID]; got || !s.owed(p) || unread >= s.Config.Buffer {
			continue
		}
		f := kit.Faultf("deliver", "%v never got the value that %v published at %v, when it had %s and room for %d",
			s.Call, p, p.Arrived, words.Count(unread, "unread value"), s.Config.Buffer).At(p.Returned).
			WithHint("Is the subscriber in the set by then, and does Publish come to every member of it?")
		at, rule, _ := s.ending()
		foundEmpty := func(t *kit.Transfer) bool {
			return s.Later(min(t.Ended.Or(at), at), max(t.Began.At, p.Arrived.At))
		}
		lostAtTheEnd := len(s.got) == s.readBefore(at) && !slices.ContainsFunc(s.reads, foundEmpty)
		switch ending := lostAtTheEnd || s.Tie(at, p.Arrived.At); {
		case ending && !crowded:
			f.As(rule).WithHint("What Publish has accepted must be in the channel as it closes, and stay there.")
		case crowded, unread > 0:
			f.As("slow").WithHint("Only a full channel misses a value, and only the new one. Nothing else changes.")
		}
		return f
	}
	return nil
}

func (s *subscriber) order() *kit.Fault {
	var latest *kit.Call // to begin, of those received so far
	for _, d := range s.got {
		if latest == nil || d.Arrived.Seq > latest.Arrived.Seq {
			latest = d.Call
		} else if d.Returned.Seq < latest.Arrived.Seq {
			return kit.Faultf("order", "%v published before %v did, but %v got their values the other way round",
				d.Call, latest, s.Call).At(d.read.Ended).
				WithHint("Goroutines do not run in the order in which they were started. Who does the sending?")
		}
	}
	return nil
}

func (s *subscriber) agrees(other *subscriber) *kit.Fault {
	var previous *kit.Call
	for _, d := range s.got {
		place, shared := other.place[d.ID]
		if !shared {
			continue
		}
		if previous != nil && place < other.place[previous.ID] {
			return kit.Faultf("one-order", "%v got the value of %v before that of %v, but %v got it after",
				s.Call, previous, d.Call, other.Call).At(d.read.Ended).
				WithHint("Two calls of Publish went through the subscribers together. What would make them take turns?")
		}
		previous = d.Call
	}
	return nil
}
