// Package rules holds the checks that several katas share. Each is a pure function of a history.
package rules

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/grader/timeline"
)

// Limit holds when at most limit works run at once. A work's start is recorded
// after it was let in and its end before it returns, so even an overlap within
// one instant is real.
func Limit(works []*sim.Work, limit int) *sim.Violation {
	work, running := overLimit(works, limit, func(*sim.Work) bool { return true })
	if work == nil {
		return nil
	}
	return &sim.Violation{
		Message: fmt.Sprintf("%d ran at once at %s, with limit %d", limit+1, timeline.Clock(work.Started.At), limit),
		Hint:    "A slot must be taken before the work starts, in one step with the check, and kept until it ends.",
		From:    work.Started.At, To: work.Started.At, Lanes: running, Event: work.Started,
	}
}

// StartInHeldSlot finds a work that could start only by using the slot of one for which freed is false.
func StartInHeldSlot(works []*sim.Work, limit int, freed func(*sim.Work) bool) *sim.Work {
	if Limit(works, limit) != nil {
		return nil // with the limit broken, slots mean nothing
	}
	work, _ := overLimit(works, limit, freed)
	return work
}

func overLimit(works []*sim.Work, limit int, freed func(*sim.Work) bool) (first *sim.Work, lanes []string) {
	gone := func(w *sim.Work) bool { return w.Ended.Happened() && freed(w) }
	var ends []int
	for _, w := range works {
		if gone(w) {
			ends = append(ends, w.Ended.Seq)
		}
	}
	slices.Sort(ends)
	ended := 0
	for i, w := range works {
		for ended < len(ends) && ends[ended] < w.Started.Seq {
			ended++
		}
		if i+1-ended <= limit {
			continue
		}
		for _, other := range slices.Backward(works[:i+1]) {
			if !gone(other) || other.Ended.Seq > w.Started.Seq {
				lanes = append(lanes, other.Script.Label)
			}
		}
		return w, lanes
	}
	return nil, nil
}

// Wait is a span in which something was ready to start, and had not.
type Wait struct {
	Label    string
	From, To time.Duration
}

// KeepsBusy holds when no slot is free, for longer than rounding, while something waits.
func KeepsBusy(h *sim.History, works []*sim.Work, limit int, waits []Wait) *sim.Violation {
	type change struct {
		at               time.Duration
		running, waiting int
	}
	changes := make([]change, 0, 2*len(works)+2*len(waits))
	for _, w := range works {
		if end := w.Ended.Or(h.End); end > w.Started.At {
			changes = append(changes, change{at: w.Started.At, running: 1}, change{at: end, running: -1})
		}
	}
	for _, w := range waits {
		if w.To > w.From {
			changes = append(changes, change{at: w.From, waiting: 1}, change{at: w.To, waiting: -1})
		}
	}
	slices.SortFunc(changes, func(a, b change) int { return cmp.Compare(a.at, b.at) })

	running, waiting := 0, 0
	for i := 0; i+1 < len(changes); i++ {
		running, waiting = running+changes[i].running, waiting+changes[i].waiting
		from, to := changes[i].at, changes[i+1].at
		if running >= limit || waiting == 0 || !h.Later(to, from) {
			continue
		}
		waiter := waits[slices.IndexFunc(waits, func(w Wait) bool { return w.From <= from && w.To >= to })]
		return &sim.Violation{
			Message: fmt.Sprintf("a slot sat idle %s while %s waited (limit %d)", Between(h, from, to), waiter.Label, limit),
			Hint:    "Whatever frees a slot should start the next in line itself, or wake someone who will.",
			From:    from, To: to, Lanes: []string{waiter.Label}, Event: startAt(works, to),
		}
	}
	return nil
}

// startAt is the first start at exactly that time, if there is one.
func startAt(works []*sim.Work, at time.Duration) sim.Moment {
	if i := slices.IndexFunc(works, func(w *sim.Work) bool { return w.Started.At == at }); i >= 0 {
		return works[i].Started
	}
	return sim.Moment{}
}

// Between words a span, which in a hung run may have no end.
func Between(h *sim.History, from, to time.Duration) string {
	if h.Hung && to >= h.End {
		return "for ever from " + timeline.Clock(from)
	}
	return "from " + timeline.Clock(from) + " to " + timeline.Clock(to)
}
