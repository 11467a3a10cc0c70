package batcher

import (
	"maps"
	"slices"
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/solutions/internal/keyed"
)

// stay is a span in which a caller's key was surely in the open batch. Where
// the contract leaves a choice, as it does after a cancellation, it is the shortest.
type stay struct {
	*ask
	from, to time.Duration
	// sent is when its fetch started, if one did.
	sent sim.Moment
}

func (r run) stays() []stay {
	var all []stay
	for _, a := range r.Asks {
		to, sent := r.Gone(a), sim.Moment{}
		if fetches := r.candidates(a); len(fetches) > 0 {
			to, sent = min(to, fetches[0].Started.At), fetches[0].Started
		}
		if r.Later(to, a.Arrived.At) {
			all = append(all, stay{a, a.Arrived.At, to, sent})
		}
	}
	return all
}

// delay is a caller's key staying in the open batch past the time when that was due to be fetched.
type delay struct {
	stay
	due time.Duration
}

func (r run) pastWindow() *delay {
	for _, s := range r.stays() {
		if due := s.from + r.maxWait; r.Later(s.to, due) {
			return &delay{s, due}
		}
	}
	return nil
}

// pastFull finds the arrival that filled a batch which was not then fetched. The delay lasts until a key leaves it.
func (r run) pastFull() *delay {
	open := map[int]time.Duration{} // for each key, the end of the stay that lasts longest
	for _, s := range r.stays() {
		if open[s.Key] = max(open[s.Key], s.to); len(open) < r.maxSize {
			continue
		}
		// Dropping the keys that have gone only now keeps a large batch cheap to judge.
		maps.DeleteFunc(open, func(_ int, to time.Duration) bool { return !r.Later(to, s.from) })
		if len(open) >= r.maxSize {
			s.to = slices.Min(slices.Collect(maps.Values(open)))
			return &delay{s, s.from}
		}
	}
	return nil
}

// heldUp finds a delay that the end of an earlier fetch explains.
func (r run) heldUp() *sim.Violation {
	for _, d := range []*delay{r.pastWindow(), r.pastFull()} {
		if d == nil || !slices.ContainsFunc(r.Sources, func(f *fetch) bool { return !r.Later(f.Started.At, d.due) && r.Later(f.End, d.from) }) {
			continue
		}
		for _, f := range r.Sources {
			if !r.Later(d.to, f.Started.At) || !r.Later(f.End, d.from) {
				continue
			}
			if r.Tie(d.to, f.End) || r.Tie(d.to, f.End+r.maxWait) || d.Left && r.Tie(d.to, r.Gone(d.ask)) {
				return blame(d.sent, d.due, d.to,
					"While a fetch runs, what does it keep busy that the next batch needs?",
					"the batch of %s was due at %s, but waited until %s behind %s", d.ask, d.due, d.to, f)
			}
		}
	}
	return nil
}

func (r run) size() *sim.Violation {
	if v := r.EachSource(r.fits); v != nil {
		return v
	}
	d := r.pastFull()
	if d == nil || r.heldUp() != nil {
		return nil
	}
	return blame(d.sent, d.due, d.to,
		"The Load that fills a batch should send it off, without waiting for a timer or for one more key.",
		"%s filled a batch at %s (maxSize %d), but its keys went on waiting until %s", d.ask, d.due, r.maxSize, d.to)
}

func (r run) fits(f *fetch) *sim.Violation {
	distinct := len(slices.Compact(slices.Sorted(slices.Values(f.Keys))))
	if distinct <= r.maxSize {
		return nil
	}
	return blame(f.Started, f.Started.At, f.Started.At,
		"Between a batch filling and its being closed, can another key get in?", "%s holds %d keys, with maxSize %d",
		f, distinct, r.maxSize)
}

func (r run) window() *sim.Violation {
	if v := r.EachSource(r.wanted); v != nil {
		return v
	}
	if r.heldUp() != nil || r.size() != nil {
		return nil
	}
	if d := r.pastWindow(); d != nil {
		return blame(d.sent, d.due, d.to,
			"The window starts with the Load that opens a batch, and nothing that comes later moves it.",
			"%s asked for %s at %s, so its batch was due by %s, but it went on waiting until %s",
			d.ask, keyed.Name(d.Key), d.from, d.due, d.to)
	}
	return sim.First(r.EachSource(r.notEarly), r.oneOpenBatch())
}

// wanted holds when a fetch has keys, each of them for a caller that no earlier fetch accounts for.
func (r run) wanted(f *fetch) *sim.Violation {
	const hint = "A batch can fill, time out or lose its callers at one instant. What makes sure that it is sent at most once, and never empty?"
	at := f.Started.At
	if len(f.Keys) == 0 {
		return blame(f.Started, at, at, hint, "%s, at %s, has no keys", f, at)
	}
	for _, key := range f.Keys {
		asked := 0
		for _, a := range r.AsksOf(key) {
			if a.Arrived.Seq < f.Started.Seq {
				asked++
			}
		}
		waited := slices.ContainsFunc(r.AsksOf(key), func(a *ask) bool {
			return a.Arrived.Seq < f.Started.Seq && (len(a.From) == 0 || !r.Later(at, a.Returned.At))
		})
		switch {
		case asked == 0:
			return blame(f.Started, at, at,
				"Where does the slice of keys get its length, and is it emptied for the next batch?",
				"%s holds the key %s, which nobody had asked for", f, keyed.Name(key))
		case !waited || asked <= slices.Index(r.SourcesOf(key), f):
			return blame(f.Started, at, at, hint, "%s fetches %s again at %s, though nobody had asked again",
				f, keyed.Name(key), at)
		}
	}
	return nil
}

// notEarly holds when a fetch is full, or comes maxWait after a caller who may have opened its batch.
func (r run) notEarly(f *fetch) *sim.Violation {
	at := f.Started.At
	if r.mayBeFull(f) {
		return nil
	}
	var opener *ask
	for _, a := range r.Asks {
		member := slices.Contains(r.candidates(a), f)
		if (member || len(a.From) == 0 && !a.PreCancelled()) && r.Tie(a.Arrived.At+r.maxWait, at) {
			return nil
		}
		if member && opener == nil {
			opener = a
		}
	}
	if opener == nil {
		return blame(f.Started, at, at,
			"When the callers of a batch leave, what becomes of its keys and of its window?",
			"%s started at %s, neither full nor maxWait after the Load that opened it", f, at)
	}
	return blame(f.Started, opener.Arrived.At, at,
		"What sent it off? Only its own window, or its own count of distinct keys, may do that.",
		"%s started at %s with %d of %d keys, but %s opened its batch at %s, so it was due at %s",
		f, at, len(f.Keys), r.maxSize, opener, opener.Arrived.At, opener.Arrived.At+r.maxWait)
}

// mayBeFull allows for the keys of callers who left being counted, and then not fetched.
func (r run) mayBeFull(f *fetch) bool {
	if len(f.Keys) >= r.maxSize {
		return true
	}
	var previous time.Duration
	for _, earlier := range r.Sources {
		if r.Later(f.Started.At, earlier.Started.At) {
			previous = earlier.Started.At
		}
	}
	counted, arrival := slices.Clone(f.Keys), false
	for _, a := range r.Asks {
		if a.PreCancelled() || r.Later(previous, a.Arrived.At) {
			continue
		}
		arrival = arrival || r.Tie(a.Arrived.At, f.Started.At)
		if len(a.From) == 0 && !r.Later(r.Gone(a), f.Started.At) && !slices.Contains(counted, a.Key) {
			counted = append(counted, a.Key)
		}
	}
	return arrival && len(counted) >= r.maxSize
}

// oneOpenBatch holds when each fetch takes every key that was waiting.
func (r run) oneOpenBatch() *sim.Violation {
	const hint = "There is one open batch, which every Load joins. Finding none and opening one must be one step."
	stays := r.stays()
	var previous *fetch // the last that timed out
	for _, f := range r.Sources {
		at := f.Started.At
		for _, s := range stays {
			if r.Later(at, s.from) && r.Later(s.to, at) {
				return blame(f.Started, s.from, at, hint,
					"%s started at %s without %s, which had waited for %s since %s",
					f, at, s.ask, keyed.Name(s.Key), s.from)
			}
		}
		if r.mayBeFull(f) || !slices.ContainsFunc(stays, func(s stay) bool { return slices.Equal(s.From, []*fetch{f}) }) {
			continue
		}
		if previous != nil && r.Tie(previous.Started.At, at) {
			return blame(f.Started, at, at, hint,
				"%s and %s both started at %s and neither was full, so two batches were open at once",
				previous, f, at)
		}
		previous = f
	}
	return nil
}
