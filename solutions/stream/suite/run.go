package stream

import (
	"math"
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/grader/timeline"
	"example.com/inflight/solutions/internal/cancels"
	"example.com/inflight/solutions/internal/words"
)

const never = time.Duration(math.MaxInt64)

// run is a trace, laid out for the rules.
type run struct {
	*sim.History
	scenario
	call     *sim.Call
	instance int

	began  sim.Moment   // the range
	pulls  []sim.Moment // by item
	works  map[int]*sim.Work
	yields []delivery

	sourceBegan, sourceRefused, sourceReturned sim.Moment
}

// delivery is one yield.
type delivery struct {
	output
	began, ended sim.Moment
	broke        bool
}

func view(t trace) *run {
	if t.Seen.run != nil {
		return t.Seen.run
	}
	r := &run{History: t.History, scenario: t.Scenario, call: t.Calls[0], instance: t.Seen.instance, works: map[int]*sim.Work{}}
	for _, w := range r.Works {
		if r.works[w.Script.ID] == nil {
			r.works[w.Script.ID] = w
		}
	}
	places := map[int]int{}
	for _, entry := range t.Seen.steps.All() {
		switch s := entry.Value; s.kind {
		case rangeBegins:
			r.began = entry.Moment
		case sourceBegins:
			r.sourceBegan, r.sourceReturned = entry.Moment, sim.Moment{}
		case itemPulled:
			r.pulls = append(r.pulls, entry.Moment)
		case sourceRefused:
			r.sourceRefused = entry.Moment
		case sourceReturns:
			r.sourceReturned = entry.Moment
		case yieldBegins:
			places[s.yield] = len(r.yields)
			r.yields = append(r.yields, delivery{output: s.output, began: entry.Moment})
		case yieldGoesOn, yieldBreaks:
			d := &r.yields[places[s.yield]]
			d.ended, d.broke = entry.Moment, s.kind == yieldBreaks
		}
	}
	t.Seen.run = r
	return r
}

// final is the place of the yield that had to be the last: the first error or break. It is -1 if there was neither.
func (r *run) final() int {
	for i, d := range r.yields {
		if d.err != nil || d.broke {
			return i
		}
	}
	return -1
}

// cancelledBy reports whether the caller had cancelled by a moment.
func (r *run) cancelledBy(m sim.Moment) bool { return cancels.Before(r.History, r.call, m) }

// stopAt is when a cancellation, a break or the yield of an error first asked for a stop.
func (r *run) stopAt() time.Duration {
	at := r.call.Cancelled.Or(never)
	switch i := r.final(); {
	case i < 0:
		return at
	case r.yields[i].err != nil:
		return min(at, r.yields[i].began.At)
	default:
		return min(at, r.yields[i].ended.At)
	}
}

// smoothUntil is when the range stopped, ended or met its first error. Speed is judged only until then.
func (r *run) smoothUntil() time.Duration {
	until := min(r.stopAt(), r.call.Returned.At)
	for _, w := range r.Works {
		if w.Err != nil {
			until = min(until, w.Ended.At)
		}
	}
	return until
}

// table follows the few items around one from the source to the consumer.
func (r *run) table(around int) []string {
	const most = 6
	when := func(m sim.Moment) string {
		if !m.Happened() {
			return "-"
		}
		return timeline.Clock(m.At)
	}
	rows := [][]string{{"item", "pulled", "started", "ended", "delivered"}}
	first := max(0, min(around-most/2, len(r.pulls)-most))
	for i := first; i < min(first+most, len(r.pulls)); i++ {
		var work sim.Work
		if w := r.works[i]; w != nil {
			work = *w
		}
		var delivered sim.Moment
		for _, d := range r.yields {
			if d.item == sim.Label(i) && d.err == nil {
				delivered = d.began
			}
		}
		rows = append(rows, []string{sim.Label(i), when(r.pulls[i]), when(work.Started), when(work.Ended), when(delivered)})
	}
	return words.Table(rows)
}
