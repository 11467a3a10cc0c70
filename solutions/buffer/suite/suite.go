// Package buffer is the suite of the buffer kata.
package buffer

import (
	"context"
	"fmt"
	"slices"
	"time"

	"example.com/inflight/grader/kit"
)

// Buffer is what a solution's New returns.
type Buffer interface {
	Put(ctx context.Context, v any) error
	Take(ctx context.Context) (any, error)
	Close()
}

type config struct {
	Capacity int
	// undrained leaves the last values in the buffer.
	undrained bool
}

func (c config) String() string { return fmt.Sprint("capacity ", c.Capacity) }

func (c config) Size() int { return c.Capacity }

func (c config) Invalid() string {
	if c.Capacity < 1 {
		return c.String()
	}
	return ""
}

// method is what an actor calls, and the note on its lane.
type method string

const (
	put    method = "Put"
	putNil method = "Put nil" // at most one in a scenario, so that each value is known by its Put
	take   method = "Take"
	shut   method = "Close"
)

type scenario = kit.Scenario[config, method]

// value is what a Put puts. It cannot be compared, as a value need not be.
type value struct {
	_             [0]func()
	put, instance int
}

// taken is recorded for each Take that returns no error.
type taken struct {
	by    int
	value any
}

var holdsBack = kit.Work{Did: "made a Put wait for room", Shown: func(h *kit.History) bool {
	return slices.ContainsFunc(h.Calls, func(c *kit.Call) bool {
		return c.Note == string(put) && h.Later(c.Returned.Or(h.End), c.Arrived.At)
	})
}}

// Main grades a solution's New.
func Main(construct func(capacity int) (Buffer, error), errClosed error) {
	kit.Suite[config, method]{
		Cases: cases(), Generate: generate, Work: []kit.Work{holdsBack},
		Drive: func(r *kit.Run, s scenario) {
			var b Buffer
			if r.Construct(func() (err error) { b, err = construct(s.Config.Capacity); return err }) {
				drive(r, s, b)
			}
		},
		Check: func(h *kit.History, s scenario) []*kit.Fault { return check(h, s, errClosed) },
		Describe: func(s scenario) string {
			if s.Config.undrained || len(s.Actors) == 0 {
				return s.String()
			}
			return s.String() + "; in the end, drained and closed"
		},
		OnHang: []string{"keeps-busy", "close", "cancel"},
	}.Main()
}

// drive plays the actors. Then it takes the values that should be left, to show any that
// was lost, and closes the buffer if nobody has, which ends the waits that could last for ever.
func drive(r *kit.Run, s scenario, b Buffer) {
	var due, closes kit.Counter
	call := func(ctx context.Context, lane kit.Lane) (err error) {
		var v any
		switch method(lane.Note) {
		case put:
			v = value{put: lane.ID, instance: r.Instance}
			fallthrough
		case putNil:
			due.Add(1)
			if err = b.Put(ctx, v); err != nil {
				due.Add(-1)
			}
		case take:
			if v, err = b.Take(ctx); err == nil {
				due.Add(-1)
				r.Record(taken{lane.ID, v})
				r.Note(lane.Label, "gets "+describe(v), kit.NoMark)
			}
		case shut:
			closes.Next()
			b.Close()
		}
		return err
	}
	s.Play(r, func(p *kit.Player, _ method) {
		_ = p.Call(func(ctx context.Context) error { return call(ctx, p.Lane) })
	})

	var last time.Duration
	for _, a := range s.Actors {
		last = max(last, a.At, a.Cancel.At)
	}
	afterwards := func(id int, label string, m method) error {
		lane := kit.Lane{ID: id, Label: label, Note: string(m)}
		return r.Call(lane, kit.Cancel{}, func(ctx context.Context) error { return call(ctx, lane) })
	}
	r.Go(func() {
		if r.SleepUntil(last + 20*ms); closes.Add(0) == 0 {
			_ = afterwards(len(s.Actors), "end", shut)
		}
	})
	r.SleepUntil(last + 10*ms)
	for id := len(s.Actors) + 1; !s.Config.undrained && due.Add(0) > 0; id++ {
		if afterwards(id, "drain", take) != nil {
			return
		}
	}
}

func describe(v any) string {
	if v, ok := v.(value); ok {
		return "the value of " + kit.Label(v.put)
	}
	return fmt.Sprintf("%.40v", v)
}
