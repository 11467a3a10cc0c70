package buffer

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/strict"
	"example.com/inflight/solutions/internal/words"
)

// run is a history in which each call has an ID of its own, and is served when it returns no error.
type run struct {
	kit.Callers
	capacity int
	byID     []*kit.Caller
	takers   []*kit.Caller // by the ID of the Put
	// closing and closed are when a Close was first called, and first returned.
	closing, closed kit.Moment
}

// onceAndCancel marks a cancelled call that put or took a value all the same, which both rules forbid.
const onceAndCancel = "once and cancel"

func isPut(c kit.Caller) bool  { return c.Note == string(put) || c.Note == string(putNil) }
func isTake(c kit.Caller) bool { return c.Note == string(take) }

func before(a, b kit.Moment) bool { return a.Happened() && a.Seq < b.Seq }

func check(h *kit.History, s scenario, errClosed error) []*kit.Fault {
	ids := 1
	for _, c := range h.Calls {
		ids = max(ids, c.ID+1)
	}
	r := &run{
		Callers:  kit.ServedByReturn(h, make([]kit.Actor[method], ids)),
		capacity: s.Config.Capacity, byID: make([]*kit.Caller, ids), takers: make([]*kit.Caller, ids),
	}
	// A cancelled caller may report the close instead.
	cancellable := kit.Callers{History: h}
	for i, c := range r.All {
		r.byID[c.ID] = &r.All[i]
		if c.Cancel.Kind != kit.Never && !errors.Is(c.Err, errClosed) {
			cancellable.All = append(cancellable.All, c)
		}
		if c.Note == string(shut) {
			if r.closing = cmp.Or(r.closing, c.Arrived); !r.closed.Happened() || before(c.Returned, r.closed) {
				r.closed = c.Returned
			}
		}
	}
	// After the first fault the count of values means nothing, so there is only one.
	f := cmp.Or(r.Each(r.CheckLeaves), strict.CheckCancel(cancellable), r.match(s))
	endings := r.Each(func(c kit.Caller) *kit.Fault { return r.ending(c, errClosed) })
	if f = cmp.Or(f, r.replay(), endings, r.drained(), r.order()); f == nil || f.Rule != onceAndCancel {
		return []*kit.Fault{f}
	}
	twin := *f
	return []*kit.Fault{f.As("once"), twin.As("cancel")}
}

// match fills in the takers. Each value must come from a Put that did not fail, and only once.
func (r *run) match(s scenario) *kit.Fault {
	for _, got := range kit.Records[taken](r.History) {
		t, id := r.byID[got.Value.by], -1
		if v, ok := got.Value.value.(value); ok && v.instance == r.Instance {
			id = v.put
		} else if got.Value.value == nil {
			id = slices.IndexFunc(s.Actors, func(a kit.Actor[method]) bool { return a.Action == putNil })
		}
		if id < 0 || id >= len(r.byID) || r.byID[id] == nil || !before(r.byID[id].Arrived, t.Returned) {
			f := kit.Faultf("once", "%v got %s at %v with no error, which nobody had put in this buffer",
				t, describe(got.Value.value), t.Returned).At(t.Returned)
			if before(r.closing, t.Returned) {
				return f.As("close").WithHint("What does a receive from a closed channel give, and how can you tell?")
			}
			return f.WithHint("Between seeing a value and removing it, or after a wake-up, can another Take get in?")
		}
		switch p, earlier := r.byID[id], r.takers[id]; {
		case earlier != nil:
			return kit.Faultf("once", "the value of %v was taken twice, by %v at %v and by %v at %v",
				p, earlier, earlier.Returned, t, t.Returned).
				At(t.Returned).WithHint("Reading a value and removing it must be one step.")
		case p.Err != nil:
			f := kit.Faultf("once", "the Put of %v returned %s, yet %v got its value", p, p.Outcome(), t).
				At(p.Returned).WithHint("Once its value is in, a Put has succeeded. Can it be in by the time it fails?")
			if strict.Left(r.Callers, *p) {
				f.As(onceAndCancel)
			}
			return f
		}
		r.takers[id] = t
	}
	return nil
}

// replay counts the values through the run. One is surely held from the return of its
// Put until some Take that gets a value has begun, so any excess is real.
func (r *run) replay() *kit.Fault {
	type event struct {
		kit.Moment
		*kit.Caller
	}
	events := make([]event, 0, 2*len(r.All))
	for i, c := range r.All {
		if events = append(events, event{c.Arrived, &r.All[i]}); c.Returned.Happened() {
			events = append(events, event{c.Returned, &r.All[i]})
		}
	}
	slices.SortFunc(events, func(a, b event) int { return a.Seq - b.Seq })

	var puts, takes, takesBegun, putting, taking int
	for i, e := range events {
		arrives, succeeded := e.Moment == e.Arrived, 0
		if e.Served.Happened() {
			succeeded = 1
		}
		switch {
		case isPut(*e.Caller) && arrives:
			putting++
		case isPut(*e.Caller):
			putting, puts = putting-1, puts+succeeded
		case isTake(*e.Caller) && arrives:
			taking, takesBegun = taking+1, takesBegun+succeeded
		case isTake(*e.Caller):
			taking, takes = taking-1, takes+succeeded
		}
		settled := i+1 == len(events) || r.Later(events[i+1].At, e.At)
		switch held := puts - takes; {
		case puts-takesBegun > r.capacity:
			if f := r.lost(e.At); f != nil && f.Rule == onceAndCancel {
				return f
			}
			return kit.Faultf("capacity", "the Put of %v returned no error at %v, though the buffer was full, with %s",
				e.Caller, e.Moment, words.Count(r.capacity, "value")).At(e.Moment).
				WithHint("Is room found and used in one step, even after a wait? Where else can a value be held?")
		case !settled || !r.Later(r.closing.Or(r.End), e.At):
		case putting > 0 && held < r.capacity:
			return r.idle(isPut, e.At, "there was room for "+words.Count(r.capacity-held, "value"))
		case taking > 0 && held > 0:
			return cmp.Or(r.lost(e.At), r.idle(isTake, e.At, "the buffer held "+words.Count(held, "value")))
		}
	}
	return nil
}

func (r *run) idle(does func(kit.Caller) bool, now time.Duration, though string) *kit.Fault {
	return r.Each(func(c kit.Caller) *kit.Fault {
		until := c.Returned.Or(r.End)
		if !does(c) || !r.Later(until, now) {
			return nil
		}
		return kit.Faultf("keeps-busy", "the %s of %v waited %s, though %s", c.Note, c, r.Between(now, until), though).
			At(c.Returned).During(now, until).
			WithHint("Who wakes it? Can that wake-up come too soon, merge with another, or go to someone else?")
	})
}

// lost finds a value that was put by that time, and that no Take ever got, though one waited for it.
func (r *run) lost(now time.Duration) *kit.Fault {
	return r.Each(func(p kit.Caller) *kit.Fault {
		if r.Hung || !isPut(p) || !p.Served.Happened() || r.Later(p.Returned.At, now) || r.takers[p.ID] != nil {
			return nil
		}
		for _, t := range r.All {
			if isTake(t) && strict.Left(r.Callers, t) && !r.Later(p.Arrived.At, t.Returned.At) &&
				!r.Later(t.Returned.At, now) {
				return kit.Faultf(onceAndCancel,
					"the Take of %v was cancelled and failed at %v, and nobody ever got the value of %v",
					t, t.Returned, p).At(t.Returned).
					WithHint("Can a Take have been given a value by the time that it decides to fail?")
			}
		}
		return kit.Faultf("once", "the Put of %v succeeded at %v, but its value was never taken", p, p.Returned).
			At(p.Returned).WithHint("Can a value be overwritten, dropped, or mistaken for an empty place?")
	})
}

// ending judges how a call ended, in view of the close.
func (r *run) ending(c kit.Caller, errClosed error) *kit.Fault {
	due, returned := max(c.Arrived.At, r.closing.Or(r.End)), c.Returned.Or(r.End)
	var f *kit.Fault
	switch {
	case r.Later(returned, due):
		return kit.Faultf("close", "Close was called at %v, but the %s of %v waited %s",
			r.closing, c.Note, c, r.Between(due, returned)).At(c.Returned).During(due, returned).
			WithHint("Does every wait end at the close, for all who wait? Close itself must wait for nobody.")
	case isPut(c) && c.Served.Happened() && before(r.closed, c.Arrived):
		f = kit.Faultf("close", "the Put of %v began after Close had returned, and returned no error", c).
			WithHint("With room in a closed buffer, which does Put notice first?")
	case c.Err == nil || strict.Left(r.Callers, c):
	case !before(r.closing, c.Returned):
		f = kit.Faultf("keeps-busy", "the %s of %v returned %s at %v, with the buffer open and its context live",
			c.Note, c, c.Outcome(), c.Returned).WithHint("A caller waits, however long and however many others do.")
		if errors.Is(c.Err, errClosed) {
			f.As("close").WithHint("Only a call of Close closes the buffer. What else is being taken for that?")
		} else if isPut(c) {
			f.As("capacity")
		}
	case !errors.Is(c.Err, errClosed):
		f = kit.Faultf("close", "after Close, the %s of %v returned %s, which does not match ErrClosed",
			c.Note, c, c.Outcome()).WithHint("Callers test for ErrClosed with errors.Is. If you wrap it, use %w.")
	}
	return f.At(c.Returned)
}

// drained finds a Take that reported the close with a value still to come.
func (r *run) drained() *kit.Fault {
	var first *kit.Caller
	for i, t := range r.All {
		told := isTake(t) && t.Err != nil && !strict.Left(r.Callers, t)
		if told && (first == nil || before(t.Returned, first.Returned)) {
			first = &r.All[i]
		}
	}
	return r.Each(func(p kit.Caller) *kit.Fault {
		t := r.takers[p.ID]
		if first == nil || !isPut(p) || !p.Served.Happened() || t != nil && !before(first.Returned, t.Arrived) {
			return nil
		}
		f := kit.Faultf("close", "%v got ErrClosed at %v, but the value of %v, whose Put succeeded, had not been taken",
			first, first.Returned, p).At(first.Returned)
		if before(p.Returned, r.closing) {
			return f.WithHint("When the buffer is closed and a value is left, which does Take notice first?")
		}
		return f.WithHint("Can Close come between a Put's check and its store, or both between two looks of a Take?")
	})
}

// order finds a value that was taken before the Take of an earlier one had begun.
func (r *run) order() *kit.Fault {
	puts := slices.DeleteFunc(slices.Clone(r.All), func(p kit.Caller) bool {
		return !p.Served.Happened() || r.takers[p.ID] == nil
	})
	byReturn := slices.Clone(puts)
	slices.SortFunc(byReturn, func(a, b kit.Caller) int { return a.Returned.Seq - b.Returned.Seq })
	var last *kit.Caller // of the Puts that have returned, the one whose Take began last
	for _, p := range puts {
		for ; before(byReturn[0].Returned, p.Arrived); byReturn = byReturn[1:] {
			if last == nil || before(r.takers[last.ID].Arrived, r.takers[byReturn[0].ID].Arrived) {
				last = &byReturn[0]
			}
		}
		if t := r.takers[p.ID]; last != nil && before(t.Returned, r.takers[last.ID].Arrived) {
			return kit.Faultf("order", "%v got the value of %v at %v, while that of %v, put earlier, was still there",
				t, p, t.Returned, last).At(t.Returned).
				WithHint("Which end does Take remove from? Can a value go round those that are stored?")
		}
	}
	return nil
}
