package kit

import (
	"fmt"
	"time"

	"example.com/inflight/grader/internal/child/sched"
	"example.com/inflight/grader/internal/draw"
)

// Transfer is one use of a channel by the suite: a [Send], a [Receive] or a [Close].
type Transfer struct {
	Lane
	// Began is recorded just before the channel is used. Ended may be recorded anywhere later in the instant
	// in which that succeeded, so judge it by its time. It never comes if the suite gave up waiting.
	Began, Ended Moment
	Value        any  // what was offered, or received
	Sends        bool // it is a Send or a Close
	Closed       bool // it is a Close, or a Receive that found the channel closed
}

// Send offers a value until a time of the run, and reports whether it was taken.
func Send[T any](r *Run, lane Lane, ch chan<- T, value T, until time.Duration) (taken bool) {
	t := &Transfer{Lane: lane, Value: value, Sends: true}
	return r.transfer(t, until, func() bool {
		select {
		case ch <- value:
			return true
		default:
			return false
		}
	}, func(timeUp <-chan time.Time) bool {
		select {
		case ch <- value:
			return true
		case <-timeUp:
			return false
		}
	})
}

// Receive waits for a value until a time of the run. If that time has come it only looks, and lets no other
// goroutine run. So len(ch)+1 such calls in a row tell whether the channel had been closed before the first.
func Receive[T any](r *Run, lane Lane, ch <-chan T, until time.Duration) (got, closed bool) {
	t := &Transfer{Lane: lane}
	keep := func(value T, ok bool) bool {
		if got, t.Closed = ok, !ok; ok {
			t.Value = value
		}
		return true
	}
	r.transfer(t, until, func() bool {
		select {
		case value, ok := <-ch:
			return keep(value, ok)
		default:
			return false
		}
	}, func(timeUp <-chan time.Time) bool {
		select {
		case value, ok := <-ch:
			return keep(value, ok)
		case <-timeUp:
			return false
		}
	})
	return got, t.Closed
}

// Close closes a channel that the suite feeds.
func Close[T any](r *Run, lane Lane, ch chan<- T) {
	t := &Transfer{Lane: lane, Sends: true, Closed: true}
	r.transfer(t, 0, func() bool { close(ch); return true }, nil)
}

// transfer waits on a timer of its own. A channel that told several goroutines to give up would order them.
func (r *Run) transfer(
	t *Transfer, until time.Duration, try func() bool, wait func(timeUp <-chan time.Time) bool,
) (done bool) {
	r.name("", t.Label)
	r.Record(t)
	if until <= r.Now() {
		done = try()
	} else {
		sched.Await(func() {
			if done = try(); !done {
				timer := time.NewTimer(until - r.Now())
				defer timer.Stop()
				done = wait(timer.C)
			}
		})
	}
	if done {
		r.stamp(&t.Ended)
	}
	return done
}

// Transfers lists the suite's uses of channels, in the order in which they began.
func (h *History) Transfers() (all []*Transfer) {
	for _, entry := range h.records {
		if t, ok := entry.Value.(*Transfer); ok {
			t.Began = entry.Moment
			all = append(all, t)
		}
	}
	return all
}

// valuesReceived counts what the solution has sent to the suite.
func (h *History) valuesReceived() (n int) {
	for _, entry := range h.records {
		if t, ok := entry.Value.(*Transfer); ok && t.Ended.Happened() && !t.Sends && !t.Closed {
			n++
		}
	}
	return n
}

func (t *Transfer) picture() draw.Transfer {
	return draw.Transfer{
		Label: t.Label, Value: fmt.Sprintf("%.40s", fmt.Sprint(t.Value)), Sends: t.Sends, Closed: t.Closed,
		Began: draw.Moment(t.Began), Ended: draw.Moment(t.Ended),
	}
}

// Goroutines counts those that the solution has alive, for both runs if two overlap.
// Ask at a time when nothing else happens, or some may be about to end.
func (r *Run) Goroutines() int { return sched.Living() }
