package cache

import (
	"cmp"
	"slices"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/keyed"
)

type (
	ask  = keyed.Ask
	load = keyed.Source
)

// history is that of one cache.
type history struct {
	*keyed.History
	ttl       time.Duration
	abandoned []bool // by a load's ID
}

func check(run *kit.History, s scenario) []*kit.Fault {
	callers := kit.ServedByReturn(run, s.Actors)
	callers.LatestStart = func(c kit.Caller) time.Duration { return c.Returned.At + s.Config.Loads.Longest() }
	h := &history{History: keyed.Read(callers, s.Actors, nil), ttl: s.Config.TTL}
	if h.Flood != nil {
		return []*kit.Fault{h.Flood.As("single-flight")}
	}
	cancel := h.Cancel(h.needs, true)
	if h.Hung {
		return []*kit.Fault{cancel}
	}
	for _, l := range h.Sources {
		h.abandoned = append(h.abandoned, h.mayBeAbandoned(l))
	}
	// A caller who is held up by another key misses its value or its load too.
	heldUp := h.independent()
	hit := cmp.Or(heldUp, keyed.First(h.Sources, h.needed), keyed.First(h.Asks, h.hit))
	singleFlight := cmp.Or(keyed.First(h.Sources, h.loadsAlone), keyed.First(h.Asks, h.explained),
		heldUp, keyed.First(h.Asks, h.sharesOutcome))
	errs := keyed.First(h.Asks, h.forgetsErrors)
	return []*kit.Fault{
		cancel, singleFlight, hit, errs, keyed.First(h.Asks, h.expiry), h.Recovers(singleFlight, errs, hit),
	}
}

// needs reports whether a caller who came before the load was cancelled had no other load to wait for.
func (h *history) needs(a *ask, l *load) bool {
	return !slices.ContainsFunc(h.SourcesOf[a.Key], func(other *load) bool {
		inTime := h.Later(l.SawCancel.At, other.Started.At) || other.Started.Seq < l.Started.Seq
		return other != l && inTime && !h.Later(a.Arrived.At, other.End)
	})
}

// mayBeAbandoned reports whether the solution may have given the load up. It did if
// it cancelled it, and may have if the last caller left just as it ended.
func (h *history) mayBeAbandoned(l *load) bool {
	if l.SawCancel.Happened() {
		return true
	}
	left := false
	for _, a := range h.AsksOf[l.Keys[0]] {
		leaves := !a.PreCancelled() && h.Tie(a.Gone, l.End) && (a.Left || h.CancelledBy(a.Caller, l.End))
		if !leaves && h.Later(l.End, a.Arrived.At) && !h.Later(l.End, a.Gone) {
			return false
		}
		left = left || leaves
	}
	return left
}

// fresh is a load whose value had to be in the cache at that instant, or nil.
func (h *history) fresh(key keyed.Key, at time.Duration) *load {
	for _, l := range slices.Backward(h.SourcesOf[key]) {
		if succeeded(l) && h.Later(at, l.End) && h.Later(l.End+h.ttl, at) && !h.abandoned[l.ID] {
			return l
		}
	}
	return nil
}

func succeeded(l *load) bool { return l.Ended.Happened() && l.Err == nil && !l.Panicked }

const lifeHint = "From when is a value's life counted, what tells a stored value from a missing one, " +
	"and what else can remove it?"

// needed holds when a load starts with no fresh value for its key.
func (h *history) needed(l *load) *kit.Fault {
	key, at := l.Keys[0], l.Started.At
	cached := h.fresh(key, at)
	if cached == nil {
		return nil
	}
	// An abandoned load that removes another's record makes one mistake, whether the other is running or has ended.
	for _, old := range h.SourcesOf[key] {
		if h.abandoned[old.ID] && old.End >= cached.Started.At && old.End <= at {
			return kit.Faultf("single-flight", "%v of %v started at %v, after the abandoned %v had ended, "+
				"though the value of %v was still fresh", l, key, at, old, cached).
				At(l.Started).During(old.End, at).WithHint(recordHint)
		}
	}
	return kit.Faultf("hit", "%v was loaded again at %v, though the value that %v returned at %v was fresh until %v",
		key, at, cached, cached.End, cached.End+h.ttl).At(l.Started).During(cached.End, at).WithHint(lifeHint)
}

func (h *history) hit(a *ask) *kit.Fault {
	switch cached := h.fresh(a.Key, a.Arrived.At); {
	case cached == nil || h.CancelledBy(a.Caller, a.Arrived.At):
	case h.Later(a.Returned.At, a.Arrived.At):
		return kit.Faultf("hit", "%v asked for %v at %v, while it was fresh, but waited until %v",
			a, a.Key, a.Arrived, a.Returned).At(a.Returned).During(a.Arrived.At, a.Returned.At).
			WithHint("A fresh value needs no wait of any kind.")
	case a.Err != nil || len(a.From) == 0:
		return kit.Faultf("hit", "%v %s, which was still fresh at %v, but %v returned %s",
			cached, cached.Gives(a.Key), a.Arrived, a, a.Got()).At(a.Returned).WithHint(lifeHint)
	}
	return nil
}

func (h *history) expiry(a *ask) *kit.Fault {
	alive := func(l *load) bool { return !h.Later(a.Arrived.At, l.End+h.ttl) }
	if a.Err != nil || len(a.From) == 0 || slices.ContainsFunc(a.From, alive) {
		return nil
	}
	l := a.From[len(a.From)-1]
	return kit.Faultf("expiry", "%v asked at %v and got the value of %v, which had expired at %v",
		a, a.Arrived, l, l.End+h.ttl).At(a.Returned).During(l.End+h.ttl, a.Arrived.At).
		WithHint("A value's end is fixed when its load returns. What moves it, or skips the check?")
}

func (h *history) forgetsErrors(a *ask) *kit.Fault {
	l := h.Replayed(a)
	if a.Err == nil || l == nil || l.Interrupted {
		return nil
	}
	when := "it had failed"
	if h.Tie(a.Arrived.At, l.End) {
		when = "another caller had received it"
	}
	return kit.Faultf("errors", "%v got the error of %v, though it asked at %v, after %s", a, l, a.Arrived, when).
		At(a.Returned).During(l.End, a.Arrived.At).
		WithHint("A failed load must be out of reach before any of its callers is woken.")
}
