// Package merge is the suite of the merge kata. The actors are the inputs of its one call.
package merge

import (
	"context"
	"fmt"
	"slices"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/reader"
)

// Merge is a solution's Merge. Its type of value is an interface, so that a value can be nil.
type Merge func(ctx context.Context, ins ...<-chan any) <-chan any

// Main grades a solution's Merge.
func Main(merge Merge) {
	kit.Suite[config, input]{
		Cases:     cases(),
		Generate:  generate,
		Work:      []kit.Work{interleaves},
		Drive:     func(r *kit.Run, s scenario) { drive(merge, r, s) },
		Check:     check,
		OnHang:    []string{"all"},
		Describe:  describe,
		Summarise: summarise,
	}.Main()
}

var interleaves = kit.Work{Did: "took from another input while the first was open", Shown: func(h *kit.History) bool {
	all := h.Transfers()
	i := slices.IndexFunc(all, func(t *kit.Transfer) bool { return t.Sends && t.Closed && t.ID == 0 })
	return i >= 0 && slices.ContainsFunc(all, func(t *kit.Transfer) bool {
		return t.Sends && !t.Closed && t.ID > 0 && t.Ended.Happened() && h.Later(all[i].Began.At, t.Ended.At)
	})
}}

const mergeLane = "Merge"

// held is recorded when more values than the rule allows have been taken, and not yet received.
type held int

func mostHeld(s scenario) int { return 2*len(s.Actors) + 100 }

func drive(merge Merge, r *kit.Run, s scenario) {
	total, due := extent(s)
	var sent kit.Counter // values that have left their feeder
	var filled []chan any
	ins := make([]<-chan any, len(s.Actors))
	for id, a := range s.Actors {
		ch := make(chan any)
		if a.Action.Filled {
			ch = make(chan any, a.Action.Values)
			for n := range a.Action.Values {
				ch <- valueOf(s, item{id, n, r.Instance})
			}
			sent.Add(a.Action.Values)
			filled = append(filled, ch)
		}
		ins[id] = ch
		if a.Action.Filled && closesAt(a) == 0 {
			kit.Close(r, s.Lane(id), ch)
		} else {
			r.Go(func() { feed(r, s, id, ch, due, &sent) })
		}
	}
	consumer := reader.Reader{Lane: kit.Lane{Label: "consumer"}, Pace: s.Config.Pace, Due: due, Most: total}
	consumer.Before = func(received int) {
		n := sent.Add(0) - received
		for _, ch := range filled {
			n -= len(ch)
		}
		if n > mostHeld(s) && r.Now() < due {
			r.Record(held(n))
			r.Note(mergeLane, fmt.Sprintf("holds %d values", n), kit.MarkFailure)
		}
	}
	_ = r.Call(kit.Lane{Label: mergeLane}, s.Config.Cancel, func(ctx context.Context) error {
		ctx, leave := context.WithCancel(ctx)
		out := merge(ctx, ins...)
		r.Go(func() {
			// A consumer may leave only by cancelling, even after a fault.
			if !consumer.Read(r, out) {
				leave()
			}
		})
		return nil
	})
}

// feed plays one input. After a cancellation it makes one more offer, and never closes:
// that would free a goroutine which has missed the cancellation.
func feed(r *kit.Run, s scenario, id int, ch chan<- any, due time.Duration, sent *kit.Counter) {
	a, lane := s.Actors[id], kit.Lane{ID: id, Label: kit.Label(id)}
	for n := 0; n < a.Action.Values && !a.Action.Filled; n++ {
		if at := a.At + time.Duration(n)*a.Action.Gap; at > r.Now() {
			r.SleepUntil(at)
		}
		if !kit.Send(r, lane, ch, valueOf(s, item{id, n, r.Instance}), max(due, r.Now())+10*ms) || r.Now() > due {
			return
		}
		sent.Next()
	}
	if at := closesAt(a); at <= due {
		if at > r.Now() {
			r.SleepUntil(at)
		}
		kit.Close(r, lane, ch)
	}
}
