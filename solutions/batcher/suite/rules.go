package batcher

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/keyed"
)

type (
	ask   = keyed.Ask
	fetch = keyed.Source
)

// history is that of one batcher.
type history struct {
	*keyed.History
	config
	// awaited holds, by a caller's ID, the fetches that it may have been waiting for.
	awaited [][]*fetch
	stays   []stay
	// live are the callers who came with a live context, and leavers those of them who got no outcome.
	live, leavers []*ask
}

func read(run *kit.History, s scenario, notFound error) *history {
	callers := kit.ServedByReturn(run, s.Actors)
	callers.LatestStart = func(c kit.Caller) time.Duration {
		return max(c.Arrived.At+s.Config.MaxWait, c.Returned.At) + s.Config.Fetches.Longest()
	}
	h := &history{History: keyed.Read(callers, s.Actors, notFound), config: s.Config}
	h.awaited = make([][]*fetch, len(s.Actors))
	for _, a := range h.Asks {
		h.awaited[a.ID] = h.candidates(a)
		if s := h.stayOf(a); h.Later(s.to, a.Arrived.At) {
			h.stays = append(h.stays, s)
		}
		if a.PreCancelled() {
			continue
		}
		if h.live = append(h.live, a); len(a.From) == 0 {
			h.leavers = append(h.leavers, a)
		}
	}
	return h
}

// candidates are the fetches that a caller may have been waiting for, in order of starting.
// Its outcome tells which. Without one, it is any of its key up to the first that started after it came.
func (h *history) candidates(a *ask) (all []*fetch) {
	for _, f := range h.SourcesOf[a.Key] {
		if n := len(all); n > 0 && h.Later(all[n-1].Started.At, a.Arrived.At) &&
			h.Later(f.Started.At, all[n-1].Started.At) {
			break
		}
		if !h.Later(a.Arrived.At, f.End) && (len(a.From) == 0 || slices.Contains(a.From, f)) {
			all = append(all, f)
		}
	}
	return all
}

func (h *history) faults() []*kit.Fault {
	repeats := keyed.First(h.Sources, listsKeysOnce)
	if h.Flood != nil {
		return []*kit.Fault{cmp.Or(repeats, h.Flood.As("window"))}
	}
	faults := []*kit.Fault{h.Cancel(h.needs, false)}
	if !h.Hung {
		full, timedOut := h.pastFull(), h.pastWindow()
		heldUp, oversized := cmp.Or(h.heldUp(timedOut), h.heldUp(full)), keyed.First(h.Sources, h.fits)
		dedupe := cmp.Or(repeats, keyed.First(h.Asks, h.fetchesAfresh))
		// A caller who seems to be woken late may have been waiting for a batch that was held up.
		routing := cmp.Or(keyed.First(h.Asks, h.routed), heldUp, keyed.First(h.Asks, h.woken))
		timing := cmp.Or(heldUp, oversized, h.lateWhenFull(full), h.lateWhenDue(timedOut),
			keyed.First(h.Sources, h.notEarly), keyed.First(h.stays, h.takenAlong), h.oneOpenBatch())
		faults = append(faults, keyed.First(h.Sources, h.wanted), oversized, h.keysHold(), timing, dedupe, routing,
			h.Recovers(routing, dedupe))
	}
	for _, f := range faults {
		if f != nil && len(h.Sources) > 1 {
			f.Details = h.fetchTable(f.Lanes)
		}
	}
	return faults
}

func (h *history) needs(a *ask, f *fetch) bool {
	return slices.Equal(h.awaited[a.ID], []*fetch{f}) && (len(a.From) > 0 || h.Later(f.Started.At, a.Arrived.At))
}

func listsKeysOnce(f *fetch) *kit.Fault {
	sorted := slices.Sorted(slices.Values(f.Keys))
	for i := 1; i < len(sorted); i++ {
		if sorted[i] == sorted[i-1] {
			return kit.Faultf("dedupe", "%v lists %v more than once", f, sorted[i]).At(f.Started).
				WithHint("A batch has one entry for each key, and any number of callers for each entry.")
		}
	}
	return nil
}

func (h *history) fetchesAfresh(a *ask) *kit.Fault {
	f := h.Replayed(a)
	if f == nil || f.Interrupted {
		return nil
	}
	return kit.Faultf("dedupe", "%v asked for %v at %v, after %v was over, but got that fetch's outcome again",
		a, a.Key, a.Arrived, f).At(a.Returned).During(f.End, a.Returned.At).
		WithHint("Forget a batch before any of its callers is woken. A batcher keeps nothing.")
}

func (h *history) routed(a *ask) *kit.Fault {
	return h.Unexplained("routing", a).WithHint("There are three outcomes: " +
		"the fetch's error, which wins; the key's value, even a zero one; and ErrNotFound.")
}

func (h *history) woken(a *ask) *kit.Fault {
	fetches := h.awaited[a.ID]
	// One who left without an outcome may have passed over a running fetch, to wait in a batch that was dropped.
	if len(fetches) == 0 || len(a.From) == 0 && !h.Later(fetches[len(fetches)-1].Started.At, a.Arrived.At) {
		return nil
	}
	last := slices.MaxFunc(fetches, func(f, g *fetch) int { return cmp.Compare(f.End, g.End) })
	if !h.Later(a.Gone, last.End) {
		return nil
	}
	return kit.Faultf("routing", "%v ended at %v, but %v, which had asked for %v, waited until %v",
		last, last.End, a, a.Key, a.Gone).At(a.Returned).During(last.End, a.Gone).
		WithHint("The end of a fetch should itself wake each of its callers, whatever the others do.")
}

func (h *history) keysHold() *kit.Fault {
	return keyed.First(kit.Records[change](h.Callers.History), func(changed kit.Entry[change]) *kit.Fault {
		f := h.Sources[changed.Value.id]
		return kit.Faultf("overlap", "the keys of %v changed from (%s) to (%s) while it ran",
			f, keyed.List(f.Keys), keyed.List(changed.Value.keys)).At(f.Ended).During(f.Started.At, f.End).
			WithHint("What else can write to the array behind the slice that this fetch was given?")
	})
}

// fetchTable has a line for each of a few fetches, from just before the first in lanes.
func (h *history) fetchTable(lanes []string) (lines []string) {
	const most = 4
	blamed := slices.IndexFunc(h.Sources, func(f *fetch) bool { return slices.Contains(lanes, f.Label) })
	shown := h.Sources[max(0, min(blamed-1, len(h.Sources)-most)):]
	for _, f := range shown[:min(len(shown), most)] {
		lines = append(lines, fmt.Sprintf("%s at %-8s %s", f.Label, kit.Clock(f.Started.At), f.Note))
	}
	if len(h.Sources) > most {
		lines = append(lines, fmt.Sprintf("of %d fetches in all", len(h.Callbacks)))
	}
	return lines
}
