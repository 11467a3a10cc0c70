// Package reader plays whoever receives from a channel that a solution returns, and must close.
package reader

import (
	"time"

	"example.com/inflight/grader/kit"
)

// JustAfter is how long after an instant a suite looks at what became of it. It is well beyond any rounding.
const JustAfter = 10 * time.Microsecond

// Looked is how long after Due a fault about an open channel should end. It is past the instant of the last
// look, or a report would blame what that look set off, such as a select of the sender that it freed.
const Looked = JustAfter + time.Nanosecond

// Pace says when a reader receives. The zero Pace is always ready.
type Pace struct {
	From  time.Duration // the time of the run at which it starts
	Pause time.Duration // after each value
}

// String describes it, to follow "reads". It is empty for the zero Pace.
func (p Pace) String() string {
	switch from, every := "from "+kit.Clock(p.From), "with pauses of "+kit.Clock(p.Pause); {
	case p.From > 0 && p.Pause > 0:
		return from + " " + every
	case p.From > 0:
		return from
	case p.Pause > 0:
		return every
	}
	return ""
}

// Reader is one reader of one channel.
type Reader struct {
	kit.Lane
	Pace
	// Due is when the channel must close, whether or not anyone is receiving.
	Due time.Duration
	// Most is how many values there can be. The reader leaves if it gets one more.
	Most int
	// Before, unless nil, is called ahead of each receive until Due, with the number of values so far.
	Before func(received int)
}

// Read receives until it finds the channel closed, or until just after Due. Then it takes what is in the
// buffer, and looks once more. It reports whether it found the channel closed, which is its last Transfer.
// If not, the last event on its lane is a note of that, for a fault to point at.
func (rd Reader) Read(r *kit.Run, ch <-chan any) (closed bool) {
	defer func() {
		if !closed && r.Now() > rd.Due {
			r.Note(rd.Label, "finds the channel still open", kit.MarkFailure)
		}
	}()
	last, next, received := rd.Due+JustAfter, rd.From, 0
	for ; next <= rd.Due; next = r.Now() + rd.Pause {
		if next > r.Now() {
			r.SleepUntil(next)
		}
		if rd.Before != nil {
			rd.Before(received)
		}
		if got, closed := kit.Receive(r, rd.Lane, ch, last); !got {
			return closed
		}
		if received++; received > rd.Most {
			return false
		}
	}
	r.SleepUntil(last)
	// A value beyond those in the buffer comes from a goroutine that was still waiting to send.
	for range min(len(ch), rd.Most) + 1 {
		_, closed = kit.Receive(r, rd.Lane, ch, last)
	}
	return closed
}
