package keyed

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/inflight/grader/kit"
)

// MostSources is more sources of one key than a small scenario has callers. In a large one, they can all share.
const MostSources = 200

// History is a run in which each caller's outcome is traced to the sources that it could have come from.
type History struct {
	kit.Callers
	Asks      []*Ask    // in order of arrival
	Sources   []*Source // in order of starting
	AsksOf    map[Key][]*Ask
	SourcesOf map[Key][]*Source
	// Flood is set if one key had far too many sources. Its rule is for the kata to name. No caller is
	// then traced, and no other check may run, since each takes time in proportion to callers times sources.
	Flood *kit.Fault

	// received is the Seq at which the first caller returned with an outcome.
	received map[outcome]int
	notFound error
}

type outcome struct {
	source *Source
	key    Key
}

// Source is one fetch or load.
type Source struct {
	*kit.Callback
	Keys []Key
	End  time.Duration // when it ended, or else when the run did
}

// Ask is one caller's request for a key.
type Ask struct {
	kit.Caller
	Key   Key
	Value any
	Gone  time.Duration // when it returned or was cancelled, whichever came first
	Left  bool          // it returned for its context's sake, without an outcome
	// From are the sources that had ended with its outcome. Only nil or a common error can have come from several.
	From []*Source
}

// Read traces a run. notFound is the error for the Missing key.
func Read(callers kit.Callers, actors []Actor, notFound error) *History {
	var keys []request
	for _, entry := range kit.Records[request](callers.History) {
		keys = append(keys, entry.Value)
	}
	values := make([]any, len(actors))
	for _, entry := range kit.Records[answer](callers.History) {
		values[entry.Value.id] = entry.Value.value
	}
	h := &History{Callers: callers, notFound: notFound}
	h.index(actors, keys, values)
	return h
}

func (h *History) index(actors []Actor, keys []request, values []any) {
	h.AsksOf, h.SourcesOf, h.received = map[Key][]*Ask{}, map[Key][]*Source{}, map[outcome]int{}
	for _, c := range h.Callbacks {
		s := &Source{Callback: c, Keys: keys[c.ID], End: c.Ended.Or(h.End)}
		h.Sources = append(h.Sources, s)
		for _, key := range s.Keys {
			if !slices.Contains(h.SourcesOf[key], s) {
				h.SourcesOf[key] = append(h.SourcesOf[key], s)
			}
			if n := len(h.SourcesOf[key]); n > MostSources {
				h.Flood = kit.Faultf("", "%v was given %v, as %d others had been, though one would have done",
					s, key, n-1).At(s.Started).WithHint("Is there a limit to how many callers can wait for one key?")
				return
			}
		}
	}
	for _, c := range h.All {
		a := &Ask{Caller: c, Key: actors[c.ID].Action, Value: values[c.ID], Gone: h.WaitEnd(c)}
		h.Asks, h.AsksOf[a.Key] = append(h.Asks, a), append(h.AsksOf[a.Key], a)
		if a.Returned.Happened() && !a.Panicked {
			h.trace(a)
		}
	}
}

func (h *History) trace(a *Ask) {
	for _, s := range h.SourcesOf[a.Key] {
		if s.Ended.Happened() && s.Ended.Seq < a.Returned.Seq && h.gave(s, a) {
			a.From = append(a.From, s)
		}
	}
	told, gaveUp := a.ReportsCancel(a.Err), h.GaveUp(a.Caller)
	if told && h.CancelledBy(a.Caller, a.Returned.At) || gaveUp && (told || len(a.From) == 0) {
		a.Left, a.From = true, nil
	}
	for _, s := range a.From {
		rival := func(other *Source) bool { return other != s && !h.Later(a.Arrived.At, other.End) }
		first, seen := h.received[outcome{s, a.Key}]
		if (!seen || a.Returned.Seq < first) && !slices.ContainsFunc(a.From, rival) {
			h.received[outcome{s, a.Key}] = a.Returned.Seq
		}
	}
}

func (h *History) gave(s *Source, a *Ask) bool {
	missing := a.Err != nil && errors.Is(a.Err, h.notFound)
	switch {
	case s.Panicked:
		return a.Err != nil && !missing
	case s.Err != nil:
		return errors.Is(a.Err, s.Err)
	case a.Key == Missing:
		return missing
	case a.Key == NilValued:
		return a.Err == nil && a.Value == nil
	}
	return a.Err == nil && a.Value == value{a.Key, s.Label, h.Instance}
}

// Replayed is the source of the caller's outcome, if every possible one was over when it arrived:
// it had ended at an earlier instant, or another caller already had its outcome for that key.
func (h *History) Replayed(a *Ask) (last *Source) {
	for _, last = range a.From {
		first, seen := h.received[outcome{last, a.Key}]
		if over := h.Later(a.Arrived.At, last.End) || seen && first < a.Arrived.Seq; !over {
			return nil
		}
	}
	return last
}

// Got describes the caller's outcome, to follow "returned".
func (a *Ask) Got() string {
	switch {
	case a.Err != nil || a.Panicked:
		return a.Outcome()
	case a.Value == nil:
		return "a nil value"
	}
	return fmt.Sprintf("%.80v", a.Value)
}

// Gives describes the source's outcome for a key, to follow its label.
func (s *Source) Gives(key Key) string {
	switch {
	case s.Panicked:
		return "panicked"
	case s.Err != nil:
		return fmt.Sprintf("failed with %q", s.Err)
	case key == Missing:
		return "left that key out"
	case key == NilValued:
		return "gave a nil value"
	}
	return "gave a value"
}
