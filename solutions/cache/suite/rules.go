package cache

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/solutions/internal/callers"
	"example.com/inflight/solutions/internal/keyed"
)

type (
	ask  = keyed.Ask
	load = keyed.Source
)

var blame = keyed.Blame

// run is the history of one cache.
type run struct {
	keyed.Run
	ttl time.Duration
}

var read = sim.ReadOnce(func(t trace) run {
	c := t.Scenario.Config
	reach := func(v callers.Visit) time.Duration { return v.Returned.At + c.loads.Longest() }
	return run{keyed.Read(t.History, t.Scenario.Callers, t.Seen, reach, nil), c.ttl}
})

// abandoned reports whether the solution may have given the load up. It did if
// it cancelled it, and may have if the last caller left just as it ended.
func (r run) abandoned(l *load) bool {
	if l.SawCancel.Happened() {
		return true
	}
	left := false
	for _, a := range r.AsksOf(l.Keys[0]) {
		leaves := !a.PreCancelled() && r.Tie(r.Gone(a), l.End) && (a.Left || r.CancelledBy(a.Visit, l.End))
		if !leaves && r.Later(l.End, a.Arrived.At) && !r.Later(l.End, r.Gone(a)) {
			return false
		}
		left = left || leaves
	}
	return left
}

// fresh is a load whose value had to be in the cache at that instant, or nil.
func (r run) fresh(key int, at time.Duration) *load {
	for _, l := range slices.Backward(r.SourcesOf(key)) {
		if l.Succeeded() && r.Later(at, l.End) && r.Later(l.End+r.ttl, at) && !r.abandoned(l) {
			return l
		}
	}
	return nil
}

func (r run) hit() *sim.Violation {
	if r.independent() != nil {
		return nil
	}
	const hint = "From when is a value's life counted, what tells a stored value from a missing one, and what else can remove it?"
	return sim.First(r.EachSource(func(l *load) *sim.Violation {
		at := l.Started.At
		cached := r.fresh(l.Keys[0], at)
		if cached == nil {
			return nil
		}
		return blame(l.Started, cached.End, at, hint,
			"%s was loaded again at %s, though the value that %s returned at %s was fresh until %s",
			keyed.Name(l.Keys[0]), at, cached, cached.End, cached.End+r.ttl)
	}), r.EachAsk(func(a *ask) *sim.Violation {
		at := a.Arrived.At
		cached := r.fresh(a.Key, at)
		switch {
		case cached == nil || r.CancelledBy(a.Visit, at):
			return nil
		case r.Later(a.Returned.At, at):
			return blame(a.Returned, at, a.Returned.At, "A fresh value needs no wait of any kind.",
				"%s asked for %s at %s, while it was fresh, but waited until %s",
				a, keyed.Name(a.Key), at, a.Returned.At)
		case a.Err != nil || len(a.From) == 0:
			return blame(a.Returned, at, at, hint, "%s %s, which was still fresh at %s, but %s returned %s",
				cached, cached.Gives(a.Key), at, a, a.Got())
		}
		return nil
	}))
}

func (r run) expiry() *sim.Violation {
	return r.EachAsk(func(a *ask) *sim.Violation {
		at := a.Arrived.At
		if a.Err != nil || len(a.From) == 0 || slices.ContainsFunc(a.From, func(l *load) bool { return !r.Later(at, l.End+r.ttl) }) {
			return nil
		}
		l := a.From[len(a.From)-1]
		return blame(a.Returned, l.End+r.ttl, at,
			"A value's end is fixed when its load returns. What moves it, or skips the check?",
			"%s asked at %s and got the value of %s, which had expired at %s", a, at, l, l.End+r.ttl)
	})
}

func (r run) forgetsErrors() *sim.Violation {
	return r.EachAsk(func(a *ask) *sim.Violation {
		l := r.Replayed(a)
		if a.Err == nil || l == nil || l.Interrupted {
			return nil
		}
		when := "it had failed"
		if r.Tie(a.Arrived.At, l.End) {
			when = "another caller had received it"
		}
		return blame(a.Returned, l.End, a.Arrived.At,
			"A failed load must be out of reach before any of its callers is woken.",
			"%s got the error of %s, though it asked at %s, after %s", a, l, a.Arrived.At, when)
	})
}

func (r run) singleFlight() *sim.Violation {
	heldUp := r.independent() != nil
	return sim.First(r.EachSource(r.loadsAlone), r.EachAsk(func(a *ask) *sim.Violation {
		if r.fresh(a.Key, a.Arrived.At) != nil {
			return nil // the hit rule judges it
		}
		if v := r.Unexplained(a, "Each caller of a load gets its value or its error. Only == tells whether two keys are the same."); v != nil || heldUp {
			return v
		}
		if from, to, idle := r.idle(a); idle {
			return blame(r.nextStep(a), from, to,
				"A miss starts a load at once, and the end of that load should itself wake each of its callers.",
				"%s waited from %s to %s, while no load of %s ran", a, from, to, keyed.Name(a.Key))
		}
		return r.sharesOutcome(a)
	}))
}

// loadsAlone holds when a load starts neither while another of its key runs, nor as one succeeds.
func (r run) loadsAlone(l *load) *sim.Violation {
	at, key := l.Started.At, l.Keys[0]
	for _, other := range r.SourcesOf(key) {
		if other == l {
			break
		}
		switch {
		case r.abandoned(other) || r.abandoned(l) && r.Tie(at, other.Started.At):
		case other.Ended.Seq > l.Started.Seq:
			return blame(l.Started, at, at,
				"Finding no load of a key and recording your own must be one step, "+
					"and only that load's end may remove the record.",
				"%s of %s started at %s, while %s was still loading it", l, keyed.Name(key), at, other)
		case other.Succeeded() && r.Tie(at, other.End):
			return blame(l.Started, at, at,
				"Is there a moment when a caller sees neither the value nor the load? "+
					"It may look for one before, and the other after.",
				"%s of %s started at %s, just as %s succeeded", l, keyed.Name(key), at, other)
		}
	}
	return nil
}

// sharesOutcome holds when a caller who was waiting as a load of its key ended took that outcome.
func (r run) sharesOutcome(a *ask) *sim.Violation {
	for _, l := range r.SourcesOf(a.Key) {
		// A load that took no time may have come and gone while the caller was being woken by the one before.
		if !r.Later(l.End, max(a.Arrived.At, l.Started.At)) || r.Later(l.End, r.Gone(a)) || r.abandoned(l) {
			continue
		}
		if r.Later(r.Gone(a), l.End) || len(a.From) > 0 && !slices.Contains(a.From, l) && !slices.ContainsFunc(a.From, r.abandoned) {
			return blame(a.Returned, l.End, a.Returned.At,
				"Those who wait for a load share its outcome, even an error. They do not try again.",
				"%s was waiting when %s %s at %s, but returned %s at %s",
				a, l, l.Gives(a.Key), l.End, a.Got(), a.Returned.At)
		}
	}
	return nil
}

// idle is the first span in which a caller waited with no load of its key running.
func (r run) idle(a *ask) (from, to time.Duration, found bool) {
	from, to = a.Arrived.At, r.Gone(a)
	for _, l := range r.SourcesOf(a.Key) {
		if r.Later(l.Started.At, from) {
			to = min(to, l.Started.At)
			break
		}
		from = max(from, l.End)
	}
	return from, to, r.Later(to, from)
}

// independent finds a needless wait that lasted until the load of another key ended.
func (r run) independent() *sim.Violation {
	byEnd := slices.Clone(r.Sources)
	slices.SortStableFunc(byEnd, func(a, b *load) int { return cmp.Compare(a.End, b.End) })
	return r.EachAsk(func(a *ask) *sim.Violation {
		from, to, idle := r.idle(a)
		if !idle {
			return nil
		}
		cutShort := r.CancelledBy(a.Visit, to)
		// A search keeps this quick when thousands of callers wait.
		first := sort.Search(len(byEnd), func(i int) bool { return !r.Later(to, byEnd[i].End) })
		for _, l := range byEnd[first:] {
			if !cutShort && !r.Tie(l.End, to) {
				break
			}
			if l.Keys[0] != a.Key && !r.Later(l.Started.At, to) {
				return blame(r.nextStep(a), from, to,
					"What does a running load hold or use up that another key needs?",
					"%s asked for %s, and waited from %s to %s behind %s, which was for %s",
					a, keyed.Name(a.Key), from, to, l, keyed.Name(l.Keys[0]))
			}
		}
		return nil
	})
}

// nextStep is what ended a caller's idle span: the start of a load of its key, or else its return.
func (r run) nextStep(a *ask) sim.Moment {
	_, to, _ := r.idle(a)
	for _, l := range r.SourcesOf(a.Key) {
		if l.Started.At == to {
			return l.Started
		}
	}
	return a.Returned
}

func (r run) cancel() *sim.Violation {
	return r.Cancel(func(l *load, a *ask) bool {
		// Having come before the cancellation, it is waiting for this load unless it has another.
		return !slices.ContainsFunc(r.SourcesOf(a.Key), func(other *load) bool {
			return other != l && !r.Later(a.Arrived.At, other.End) && (r.Later(l.SawCancel.At, other.Started.At) || other.Started.Seq < l.Started.Seq)
		})
	}, true)
}

func (r run) recovers() *sim.Violation {
	return r.Recovers(func() *sim.Violation { return sim.First(r.singleFlight(), r.forgetsErrors(), r.hit()) })
}
