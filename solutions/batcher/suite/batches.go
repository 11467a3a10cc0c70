package batcher

import (
	"slices"
	"sort"
	"time"

	"example.com/inflight/grader/kit"
)

// arrivals are those of the callers, who are in order, that arrived within a span or at either end of it.
func (h *history) arrivals(all []*ask, from, to time.Duration) []*ask {
	all = all[sort.Search(len(all), func(i int) bool { return !h.Later(from, all[i].Arrived.At) }):]
	return all[:sort.Search(len(all), func(i int) bool { return h.Later(all[i].Arrived.At, to) })]
}

func (h *history) fits(f *fetch) *kit.Fault {
	distinct := len(slices.Compact(slices.Sorted(slices.Values(f.Keys))))
	if distinct <= h.MaxSize {
		return nil
	}
	return kit.Faultf("size", "%v holds %d keys, with maxSize %d", f, distinct, h.MaxSize).At(f.Started).
		WithHint("Between a batch filling and its being closed, can another key get in?")
}

// wanted holds when a fetch has keys, each of them for a caller that no earlier fetch accounts for.
func (h *history) wanted(f *fetch) *kit.Fault {
	const hint = "A batch can fill, time out or lose its callers at one instant. " +
		"What makes sure that it is sent at most once, and never empty?"
	if len(f.Keys) == 0 {
		return kit.Faultf("window", "%v, at %v, has no keys", f, f.Started).At(f.Started).WithHint(hint)
	}
	for _, key := range f.Keys {
		asks := h.AsksOf[key]
		asks = asks[:sort.Search(len(asks), func(i int) bool { return asks[i].Arrived.Seq > f.Started.Seq })]
		waits := func(a *ask) bool { return len(a.From) == 0 || !h.Later(f.Started.At, a.Returned.At) }
		switch {
		case len(asks) == 0:
			return kit.Faultf("window", "%v holds %v, which nobody had asked for", f, key).At(f.Started).
				WithHint("Where does the slice of keys get its length, and is it emptied for the next batch?")
		case !slices.ContainsFunc(asks, waits) || len(asks) <= slices.Index(h.SourcesOf[key], f):
			return kit.Faultf("window", "%v fetches %v again at %v, though nobody had asked again", f, key, f.Started).
				At(f.Started).WithHint(hint)
		}
	}
	return nil
}

// notEarly holds when a fetch is full, or comes maxWait after a caller who may have opened its batch.
func (h *history) notEarly(f *fetch) *kit.Fault {
	opened := f.Started.At - h.MaxWait
	if h.mayBeFull(f) || len(h.arrivals(h.leavers, opened, opened)) > 0 {
		return nil
	}
	member := func(a *ask) bool { return slices.Contains(h.awaited[a.ID], f) }
	for _, key := range f.Keys {
		if slices.ContainsFunc(h.arrivals(h.AsksOf[key], opened, opened), member) {
			return nil
		}
	}
	i := slices.IndexFunc(h.Asks, member)
	if i < 0 {
		return kit.Faultf("window", "%v started at %v, neither full nor maxWait after the Load that opened it",
			f, f.Started).At(f.Started).
			WithHint("When the callers of a batch leave, what becomes of its keys and of its window?")
	}
	opener := h.Asks[i]
	return kit.Faultf("window", "%v started at %v with %d of %d keys, but %v opened its batch at %v, "+
		"so it was due at %v", f, f.Started, len(f.Keys), h.MaxSize, opener, opener.Arrived,
		opener.Arrived.At+h.MaxWait).At(f.Started).During(opener.Arrived.At, f.Started.At).
		WithHint("What sent it off? Only its own window, or its own count of distinct keys, may do that.")
}

// mayBeFull allows for the keys of callers who left being counted, and then not fetched.
func (h *history) mayBeFull(f *fetch) bool {
	at := f.Started.At
	if len(f.Keys) >= h.MaxSize || len(h.arrivals(h.live, at, at)) == 0 {
		return len(f.Keys) >= h.MaxSize
	}
	var previous time.Duration
	if i := sort.Search(len(h.Sources), func(i int) bool { return !h.Later(at, h.Sources[i].Started.At) }); i > 0 {
		previous = h.Sources[i-1].Started.At
	}
	counted := slices.Clone(f.Keys)
	for _, a := range h.arrivals(h.leavers, previous, at) {
		if !h.Later(a.Gone, at) {
			counted = append(counted, a.Key)
		}
	}
	slices.Sort(counted)
	return len(slices.Compact(counted)) >= h.MaxSize
}

const oneBatchHint = "There is one open batch, which every Load joins. Finding none and opening one must be one step."

// takenAlong holds when no fetch starts without a key that is waiting.
func (h *history) takenAlong(s stay) *kit.Fault {
	i := sort.Search(len(h.Sources), func(i int) bool { return h.Later(h.Sources[i].Started.At, s.Arrived.At) })
	if i == len(h.Sources) || !h.Later(s.to, h.Sources[i].Started.At) {
		return nil
	}
	f := h.Sources[i]
	return kit.Faultf("window", "%v started at %v without %v, which had waited for %v since %v",
		f, f.Started, s.ask, s.Key, s.Arrived).At(f.Started).During(s.Arrived.At, f.Started.At).WithHint(oneBatchHint)
}

// oneOpenBatch holds when no two batches time out together.
func (h *history) oneOpenBatch() *kit.Fault {
	waitedFor := make([]bool, len(h.Sources))
	for _, s := range h.stays {
		if len(s.From) == 1 {
			waitedFor[s.From[0].ID] = true
		}
	}
	var previous *fetch
	for _, f := range h.Sources {
		if !waitedFor[f.ID] || h.mayBeFull(f) {
			continue
		}
		if previous != nil && h.Tie(previous.Started.At, f.Started.At) {
			return kit.Faultf("window", "%v and %v both started at %v and neither was full, "+
				"so two batches were open at once", previous, f, f.Started).At(f.Started).WithHint(oneBatchHint)
		}
		previous = f
	}
	return nil
}
