package batcher

import (
	"fmt"
	"slices"
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/grader/timeline"
	"example.com/inflight/solutions/internal/callers"
	"example.com/inflight/solutions/internal/keyed"
)

type (
	ask   = keyed.Ask
	fetch = keyed.Source
)

var blame = keyed.Blame

// run is the history of one batcher.
type run struct {
	keyed.Run
	config
	changes []sim.Entry[change]
}

func read(t trace, notFound error) run {
	c := t.Scenario.Config
	reach := func(v callers.Visit) time.Duration {
		return max(v.Arrived.At+c.maxWait, v.Returned.At) + c.fetches.Longest()
	}
	return run{keyed.Read(t.History, t.Scenario.Callers, &t.Seen.Seen, reach, notFound), c, t.Seen.changes.All()}
}

// candidates are the fetches that a caller may have been waiting for, in order of starting.
// Its outcome tells which. Without one, it is any of its key up to the first that started after it came.
func (r run) candidates(a *ask) []*fetch {
	var all []*fetch
	for _, f := range r.SourcesOf(a.Key) {
		if !r.Later(a.Arrived.At, f.End) && (len(a.From) == 0 || slices.Contains(a.From, f)) {
			all = append(all, f)
		}
	}
	if i := slices.IndexFunc(all, func(f *fetch) bool { return r.Later(f.Started.At, a.Arrived.At) }); i >= 0 {
		next := all[i].Started.At
		all = slices.DeleteFunc(all, func(f *fetch) bool { return r.Later(f.Started.At, next) })
	}
	return all
}

func (r run) dedupe() *sim.Violation {
	return sim.First(r.EachSource(listsKeysOnce), r.EachAsk(func(a *ask) *sim.Violation {
		f := r.Replayed(a)
		if f == nil || f.Interrupted {
			return nil
		}
		return blame(a.Returned, f.End, a.Returned.At,
			"Forget a batch before any of its callers is woken. A batcher keeps nothing.",
			"%s asked for %s at %s, after %s was over, but got that fetch's outcome again",
			a, keyed.Name(a.Key), a.Arrived.At, f)
	}))
}

func listsKeysOnce(f *fetch) *sim.Violation {
	sorted := slices.Sorted(slices.Values(f.Keys))
	for i := 1; i < len(sorted); i++ {
		if sorted[i] == sorted[i-1] {
			return blame(f.Started, f.Started.At, f.Started.At,
				"A batch has one entry for each key, and any number of callers for each entry.",
				"%s lists %s more than once", f, keyed.Name(sorted[i]))
		}
	}
	return nil
}

func (r run) routing() *sim.Violation {
	return r.EachAsk(func(a *ask) *sim.Violation {
		const hint = "There are three outcomes: the fetch's error, which wins; the key's value, even a zero one; and ErrNotFound."
		if v := r.Unexplained(a, hint); v != nil {
			return v
		}
		var last *fetch
		fetches := r.candidates(a)
		for _, f := range fetches {
			if last == nil || f.End > last.End {
				last = f
			}
		}
		// One who left without an outcome may have passed over a running fetch, to wait in a batch that was dropped.
		if last == nil || !r.Later(r.Gone(a), last.End) || len(a.From) == 0 && !r.Later(fetches[len(fetches)-1].Started.At, a.Arrived.At) {
			return nil
		}
		if r.heldUp() != nil {
			return nil // its key may have been waiting for a later fetch
		}
		return blame(a.Returned, last.End, r.Gone(a),
			"The end of a fetch should itself wake each of its callers, whatever the others do.",
			"%s ended at %s, but %s, which had asked for %s, waited until %s",
			last, last.End, a, keyed.Name(a.Key), r.Gone(a))
	})
}

func (r run) cancel() *sim.Violation {
	return r.Cancel(func(f *fetch, a *ask) bool {
		return slices.Equal(r.candidates(a), []*fetch{f}) && (len(a.From) > 0 || r.Later(f.Started.At, a.Arrived.At))
	}, false)
}

func (r run) overlap() *sim.Violation {
	for _, changed := range r.changes {
		f := r.Sources[slices.IndexFunc(r.Sources, func(f *fetch) bool { return f.Script.ID == changed.Value.id })]
		return blame(f.Ended, f.Started.At, f.End,
			"What else can write to the array behind the slice that this fetch was given?",
			"the keys of %s changed from %s to %s while it ran",
			f, keyed.Names(f.Keys), keyed.Names(changed.Value.keys))
	}
	return r.heldUp()
}

func (r run) recovers() *sim.Violation {
	return r.Recovers(func() *sim.Violation { return sim.First(r.routing(), r.dedupe()) })
}

// withFetches adds to a violation which keys went in which fetch.
func (r run) withFetches(v *sim.Violation) *sim.Violation {
	if v != nil {
		v.Details = r.fetchTable(v.Lanes)
	}
	return v
}

// fetchTable has a line for each of a few fetches, from just before the first in lanes.
func (r run) fetchTable(lanes []string) []string {
	const most = 4
	blamed := slices.IndexFunc(r.Sources, func(f *fetch) bool { return slices.Contains(lanes, f.Label) })
	shown := r.Sources[max(0, min(blamed-1, len(r.Sources)-most)):]
	var lines []string
	for _, f := range shown[:min(len(shown), most)] {
		lines = append(lines, fmt.Sprintf("%s at %-8s %s", f.Label, timeline.Clock(f.Started.At), keyed.Names(f.Keys)))
	}
	if len(r.Sources) > most {
		lines = append(lines, fmt.Sprintf("of %d fetches in all", len(r.Sources)))
	}
	return lines
}
