package keyed

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/grader/timeline"
	"example.com/inflight/solutions/internal/callers"
	"example.com/inflight/solutions/internal/cancels"
)

// Run is a history in which each caller's outcome is traced to the sources that it could have come from.
type Run struct {
	callers.Run
	Asks    []*Ask    // in order of arrival
	Sources []*Source // in order of starting

	asksOf    map[int][]*Ask
	sourcesOf map[int][]*Source
	notFound  error
}

// Source is one fetch or load.
type Source struct {
	*sim.Work
	Label string
	Keys  []int
	// End is when it ended, or else when the run did.
	End     time.Duration
	request request
}

func (s *Source) String() string { return s.Label }

// Succeeded reports whether it returned no error.
func (s *Source) Succeeded() bool { return s.Ended.Happened() && s.Err == nil && !s.Panicked }

// Ask is one caller's request for a key.
type Ask struct {
	callers.Visit
	Key   int
	Value any
	// Left is set if it returned for its context's sake, without an outcome.
	Left bool
	// From are the sources that had ended with the outcome that it got. Only a
	// blank value or a common error can have come from several.
	From []*Source
}

func (a *Ask) String() string { return a.Label }

// Read traces a run. reach is as in callers.Run, and notFound is the error for an Absent key.
func Read(h *sim.History, all []callers.Caller, seen *Seen, reach func(callers.Visit) time.Duration, notFound error) Run {
	requests, values := map[int]request{}, map[int]any{}
	for _, entry := range seen.requests.All() {
		requests[entry.Value.id] = entry.Value
	}
	for _, entry := range seen.answers.All() {
		values[entry.Value.id] = entry.Value.value
	}
	r := Run{Run: callers.Waiting(h, all), notFound: notFound}
	r.Reach = reach
	r.trace(requests, values)
	return r
}

func (r *Run) trace(requests map[int]request, values map[int]any) {
	r.asksOf, r.sourcesOf = map[int][]*Ask{}, map[int][]*Source{}
	for _, w := range r.Works {
		q := requests[w.Script.ID]
		s := &Source{Work: w, Label: w.Script.Label, Keys: q.keys, End: w.Ended.Or(r.End), request: q}
		r.Sources = append(r.Sources, s)
		for _, key := range slices.Compact(slices.Sorted(slices.Values(s.Keys))) {
			r.sourcesOf[key] = append(r.sourcesOf[key], s)
		}
	}
	for _, v := range r.Visits {
		a := &Ask{Visit: v, Key: v.Caller.Arg, Value: values[v.ID]}
		r.Asks, r.asksOf[a.Key] = append(r.Asks, a), append(r.asksOf[a.Key], a)
		if !v.Returned.Happened() || v.Panicked {
			continue
		}
		for _, s := range r.sourcesOf[a.Key] {
			if s.Ended.Happened() && s.Ended.Seq < a.Returned.Seq && r.gave(s, a) {
				a.From = append(a.From, s)
			}
		}
		if r.CancelledBy(v, v.Returned.At) && v.ReportsCancel(v.Err) || r.GaveUp(v) && (len(a.From) == 0 || v.ReportsCancel(v.Err)) {
			a.Left, a.From = true, nil
		}
	}
}

func (r Run) gave(s *Source, a *Ask) bool {
	missing := a.Err != nil && errors.Is(a.Err, r.notFound)
	switch {
	case s.Panicked:
		return a.Err != nil && !missing
	case s.Err != nil:
		return errors.Is(a.Err, s.Err)
	case a.Key == Absent:
		return missing
	}
	return a.Err == nil && a.Value == s.request.value(a.Key)
}

// AsksOf are the callers of a key, in order of arrival.
func (r Run) AsksOf(key int) []*Ask { return r.asksOf[key] }

// SourcesOf are the sources that were given a key, in order of starting.
func (r Run) SourcesOf(key int) []*Source { return r.sourcesOf[key] }

// EachAsk returns the first violation that check finds among the callers.
func (r Run) EachAsk(check func(*Ask) *sim.Violation) *sim.Violation { return first(r.Asks, check) }

// EachSource returns the first violation that check finds among the sources.
func (r Run) EachSource(check func(*Source) *sim.Violation) *sim.Violation {
	return first(r.Sources, check)
}

func first[T any](items []T, check func(T) *sim.Violation) *sim.Violation {
	for _, item := range items {
		if v := check(item); v != nil {
			return v
		}
	}
	return nil
}

// Gone is when the caller returned or was cancelled, whichever came first.
func (r Run) Gone(a *Ask) time.Duration { return r.WaitEnd(a.Visit) }

// cancelled reports whether the caller's context had ended before it returned.
func (r Run) cancelled(a *Ask) bool {
	// A deadline's own timer may not have been recorded by the end of the run.
	return cancels.During(r.History, a.Call) || a.Cancel.Kind == sim.Deadline && r.CancelledBy(a.Visit, a.Returned.At)
}

// Got words the caller's outcome, to follow "returned".
func (a *Ask) Got() string {
	if a.Err == nil && !a.Panicked {
		return quote(a.Value)
	}
	return a.Outcome()
}

// Gives words the source's outcome for a key, to follow its label.
func (s *Source) Gives(key int) string {
	switch {
	case s.Panicked:
		return "panicked"
	case s.Err != nil:
		return fmt.Sprintf("failed with %q", s.Err)
	case key == Absent:
		return "left its key out"
	}
	return "gave " + quote(s.request.value(key))
}

func quote(value any) string {
	if value == nil {
		return "nil"
	}
	return fmt.Sprintf("%.40q", value)
}

// Blame is a violation that marks a span, and the event that broke the rule.
// An argument that is a caller or a source is worded by its label, and its lane is shown.
func Blame(event sim.Moment, from, to time.Duration, hint, format string, args ...any) *sim.Violation {
	v := &sim.Violation{Hint: hint, From: from, To: to, Event: event}
	for i, arg := range args {
		switch arg := arg.(type) {
		case time.Duration:
			args[i] = timeline.Clock(arg)
		case *Ask:
			v.Lanes = append(v.Lanes, arg.Label)
		case *Source:
			v.Lanes = append(v.Lanes, arg.Label)
		}
	}
	v.Message = fmt.Sprintf(format, args...)
	return v
}
