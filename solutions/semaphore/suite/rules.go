package semaphore

import (
	"cmp"
	"slices"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/strict"
	"example.com/inflight/solutions/internal/words"
)

// run is a history in which the callers are the valid calls of Acquire and TryAcquire.
type run struct {
	kit.Callers
	scenario
	invalid  []*kit.Call
	releases []release
}

type release struct {
	*kit.Call
	n int64
}

func (r *run) request(c kit.Caller) request { return r.Actors[c.ID].Action }

func check(h *kit.History, s scenario) []*kit.Fault {
	r := &run{scenario: s, releases: make([]release, 0, len(h.Calls))}
	amounts, asked := kit.Records[released](h), make([]bool, len(s.Actors))
	requests := *h
	requests.Calls = make([]*kit.Call, 0, len(s.Actors))
	for _, c := range h.Calls {
		switch {
		case asked[c.ID]:
			r.releases = append(r.releases, release{c, int64(amounts[len(r.releases)].Value)})
		case s.Actors[c.ID].Action.invalid:
			r.invalid = append(r.invalid, c)
		default:
			asked[c.ID], requests.Calls = true, append(requests.Calls, c)
		}
	}
	r.Callers = kit.ServedByReturn(&requests, s.Actors)
	// After the first fault the count of free units means nothing, so there is only one.
	f := cmp.Or(strict.CheckCancel(r.Callers), r.Each(r.answers), r.releasesAtOnce(), r.replay())
	for _, c := range r.invalid {
		if refusal := strict.CheckRefused(h, c, c.Note); refusal != nil {
			return []*kit.Fault{refusal}
		}
		if f != nil && !h.Later(c.Arrived.At, f.From) {
			f.As("bad-args").On(c.Label).WithHint("A call that is refused must leave everything as it was.")
			f.Message = "after " + c.Note + " was refused, " + f.Message
			break
		}
	}
	return []*kit.Fault{f}
}

func (r *run) answers(c kit.Caller) *kit.Fault {
	switch returned, isTry := c.Returned.Or(r.End), r.request(c).Try; {
	case isTry && r.Later(returned, c.Arrived.At):
		return kit.Faultf("try", "%v (%s) blocked %s", c, c.Note, r.Between(c.Arrived.At, returned)).
			At(c.Returned).During(c.Arrived.At, returned).WithHint("What did it wait for, and who was holding that?")
	case !isTry && c.Err != nil && !strict.Left(r.Callers, c):
		return kit.Faultf("keeps-busy", "%v (%s) returned %s at %v, though its context was live",
			c, c.Note, c.Outcome(), c.Returned).
			At(c.Returned).WithHint("A valid request waits for its turn, however long and however many others wait.")
	}
	return nil
}

func (r *run) releasesAtOnce() *kit.Fault {
	for _, c := range r.releases {
		if returned := c.Returned.Or(r.End); r.Later(returned, c.Arrived.At) {
			return kit.Faultf("keeps-busy", "the Release of %v blocked %s", c, r.Between(c.Arrived.At, returned)).
				At(c.Returned).During(c.Arrived.At, returned).
				WithHint("Does anyone hold the lock while waiting? Is the waiter whom it tells still listening?")
		}
	}
	return nil
}

// replay counts the free units through the run. Units are held from the return of
// the call that took them to the call that releases them, so any excess is real.
func (r *run) replay() *kit.Fault {
	type event struct {
		kit.Moment
		returns *kit.Caller
		frees   int64
	}
	events := make([]event, 0, 2*len(r.All)+len(r.releases))
	for i, c := range r.All {
		if events = append(events, event{Moment: c.Arrived}); c.Returned.Happened() {
			events = append(events, event{Moment: c.Returned, returns: &r.All[i]})
		}
	}
	for _, c := range r.releases {
		events = append(events, event{Moment: c.Arrived, frees: c.n})
	}
	slices.SortFunc(events, func(a, b event) int { return a.Seq - b.Seq })

	free, line := int64(r.Config), r.All
	for i, e := range events {
		// The line starts with the earliest caller who will still be waiting when this instant is over.
		for len(line) > 0 && !r.Later(r.WaitEnd(line[0]), max(e.At, line[0].Arrived.At)) {
			line = line[1:]
		}
		var f *kit.Fault
		switch free += e.frees; {
		case e.returns != nil && e.returns.Err == nil:
			f = r.grant(*e.returns, free, line)
			free -= r.request(*e.returns).N
		case e.returns != nil && r.request(*e.returns).Try:
			f = r.refusal(*e.returns)
		}
		if settled := i+1 == len(events) || r.Later(events[i+1].At, e.At); f == nil && settled {
			f = r.idle(e.At, free, line)
		}
		if f != nil {
			return f
		}
	}
	return nil
}

func (r *run) grant(c kit.Caller, free int64, line []kit.Caller) *kit.Fault {
	if r.request(c).N > free {
		return kit.Faultf("limit", "%v (%s) was granted at %v, with only %d of %d free",
			c, c.Note, c.Returned, free, int64(r.Config)).At(c.Returned).
			WithHint("Are the units checked and taken in one step, and given back once? Can a sum overflow?")
	}
	if len(line) == 0 || !r.Later(c.Arrived.At, line[0].Arrived.At) {
		return nil
	}
	f := kit.Faultf("fifo", "%v (%s) was granted at %v, ahead of %v (%s), which had waited since %v",
		c, c.Note, c.Returned, line[0], line[0].Note, line[0].Arrived).At(c.Returned)
	switch {
	case r.request(c).Try:
		return f.As("try").WithHint("While someone waits, whose are the units that look free?")
	case r.Tie(c.Arrived.At, c.Returned.At):
		return f.WithHint("What tells a newcomer that someone is ahead of it, even someone who is just waking up?")
	}
	return f.WithHint("What keeps the order of arrival, and where does granting stop when the first does not fit?")
}

// refusal judges a false from TryAcquire, against all that can have been held, or waited for, during the call.
func (r *run) refusal(try kit.Caller) *kit.Fault {
	held := make([]int64, len(r.Actors))
	for _, c := range r.All {
		switch {
		case c.Arrived.Seq > try.Returned.Seq:
		case !r.request(c).Try && !r.Later(try.Arrived.At, c.Returned.Or(r.End)):
			return nil
		case c.Served.Happened():
			held[c.ID] = r.request(c).N
		}
	}
	for _, c := range r.releases {
		if c.Returned.Happened() && c.Returned.Seq < try.Arrived.Seq {
			held[c.ID] -= c.n
		}
	}
	free := int64(r.Config)
	for _, n := range held {
		if free -= n; free < r.request(try).N {
			return nil
		}
	}
	f := kit.Faultf("try", "%v (%s) was refused at %v, with %s free and nobody waiting",
		try, try.Note, try.Returned, words.Count(int(free), "unit")).At(try.Returned).
		WithHint("Only missing units or a waiter justify false. Can another call make it look so for a moment?")
	return r.blameLoss(f, free-r.request(try).N)
}

// idle finds the first in line left waiting for units that are free. Of callers who arrived together, any may be first.
func (r *run) idle(now time.Duration, free int64, line []kit.Caller) *kit.Fault {
	if len(line) == 0 || r.Later(line[0].Arrived.At, now) {
		return nil
	}
	first := line[0]
	for _, c := range line {
		if r.Later(c.Arrived.At, first.Arrived.At) {
			break
		}
		if r.Later(r.WaitEnd(c), now) && r.request(c).N > free {
			return nil
		}
	}
	f := kit.Faultf("keeps-busy", "%v (%s) was first in line with %s free, yet waited %s",
		first, first.Note, words.Count(int(free), "unit"), r.Between(now, r.WaitEnd(first))).
		At(first.Served).During(now, r.WaitEnd(first)).
		WithHint("Whatever frees units must grant every waiter who then fits. Can a wake-up be missed?")

	leaver := slices.IndexFunc(r.All, func(c kit.Caller) bool {
		return strict.Left(r.Callers, c) && r.Tie(c.Returned.At, now) && !r.Later(c.Arrived.At, first.Arrived.At)
	})
	freed := slices.ContainsFunc(r.releases, func(c release) bool { return r.Tie(c.Arrived.At, now) })
	granted := slices.ContainsFunc(r.All, func(c kit.Caller) bool { return r.Tie(c.Served.Or(r.End), now) })
	if leaver >= 0 && !(freed && granted) {
		return afterCancel(f, r.All[leaver]).
			WithHint("When a waiter leaves, who looks at the one behind it? What if it had just been granted?")
	}
	return r.blameLoss(f, free-r.request(first).N)
}

// blameLoss charges the fault to cancel if cancelled callers asked for more
// than the spare units, and the whole size was never granted again.
func (r *run) blameLoss(f *kit.Fault, spare int64) *kit.Fault {
	for _, c := range r.All {
		if r.request(c).N == int64(r.Config) && c.Served.Happened() && !r.Later(f.From, c.Served.At) {
			return f
		}
	}
	for _, c := range slices.Backward(r.All) {
		if strict.Left(r.Callers, c) && !r.Later(c.Returned.At, f.From) {
			if spare -= r.request(c).N; spare < 0 {
				return afterCancel(f, c).
					WithHint("A caller who fails may still be in line, or have just been granted. Who has those units?")
			}
		}
	}
	return f
}

func afterCancel(f *kit.Fault, c kit.Caller) *kit.Fault {
	f.Message = "after " + c.Label + " was cancelled, " + f.Message
	return f.As("cancel").On(c.Label)
}
