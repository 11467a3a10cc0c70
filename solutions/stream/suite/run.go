package stream

import (
	"math"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/words"
)

const never = time.Duration(math.MaxInt64)

// run is a history, laid out for the rules.
type run struct {
	*kit.History
	call
	ranging    *kit.Call
	length     int // of the source
	slowSource bool

	began  kit.Moment            // the range
	pulls  []kit.Moment          // by item
	mapped map[int]*kit.Callback // by item
	yields []delivery

	sourceBegan, sourceRefused, sourceReturned kit.Moment
}

// delivery is one yield.
type delivery struct {
	output
	began, ended kit.Moment
	broke        bool
}

func read(h *kit.History, s scenario) *run {
	r := &run{History: h, call: s.Config, ranging: h.Calls[0], length: length(s), slowSource: slowSource(s)}
	r.mapped = map[int]*kit.Callback{}
	for _, w := range r.Callbacks {
		if r.mapped[w.ID] == nil {
			r.mapped[w.ID] = w
		}
	}
	places := map[int]int{}
	for _, entry := range kit.Records[step](h) {
		switch s := entry.Value; s.kind {
		case rangeBegins:
			r.began = entry.Moment
		case sourceBegins:
			r.sourceBegan, r.sourceReturned = entry.Moment, kit.Moment{}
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
func (r *run) cancelledBy(m kit.Moment) bool { return r.CancelledBefore(r.ranging, m) }

// stopAt is when a cancellation, a break or the yield of an error first asked for a stop.
func (r *run) stopAt() time.Duration {
	at := r.ranging.Cancelled.Or(never)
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
	until := min(r.stopAt(), r.ranging.Returned.At)
	for _, w := range r.Callbacks {
		if w.Err != nil {
			until = min(until, w.Ended.At)
		}
	}
	return until
}

// table follows the few items around one from the source to the consumer.
func (r *run) table(around int) []string {
	const most = 6
	when := func(m kit.Moment) string {
		if !m.Happened() {
			return "-"
		}
		return kit.Clock(m.At)
	}
	rows := [][]string{{"item", "pulled", "started", "ended", "delivered"}}
	first := max(0, min(around-most/2, len(r.pulls)-most))
	for i := first; i < min(first+most, len(r.pulls)); i++ {
		var work kit.Callback
		if w := r.mapped[i]; w != nil {
			work = *w
		}
		var delivered kit.Moment
		for _, d := range r.yields {
			if d.item == kit.Label(i) && d.err == nil {
				delivered = d.began
			}
		}
		rows = append(rows, []string{
			kit.Label(i), when(r.pulls[i]), when(work.Started), when(work.Ended), when(delivered),
		})
	}
	return words.Table(rows)
}
