// Package pubsub is the suite of the pubsub kata. Each actor makes one call, and a subscriber then reads its channel.
package pubsub

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/reader"
)

// Hub is what a solution's New returns. Its type of value is an interface, so that a value can be nil.
type Hub interface {
	Subscribe(ctx context.Context) (<-chan any, error)
	Publish(v any) error
	Close()
}

// Main grades a solution's New. errClosed is its ErrClosed.
func Main(construct func(buffer int) (Hub, error), errClosed error) {
	kit.Suite[config, action]{
		Cases:    cases(),
		Generate: generate,
		Work:     []kit.Work{drops},
		Drive: func(r *kit.Run, s scenario) {
			var hub Hub
			if r.Construct(func() (err error) { hub, err = construct(s.Config.Buffer); return err }) {
				drive(hub, r, s)
			}
		},
		Check:     func(h *kit.History, s scenario) []*kit.Fault { return check(h, s, errClosed) },
		OnHang:    []string{"slow"},
		Summarise: summarise,
	}.Main()
}

type scenario = kit.Scenario[config, action]

type config struct {
	Buffer   int
	NilFirst bool // the first publisher's value is nil
}

func (c config) String() string {
	if c.NilFirst {
		return fmt.Sprint("buffer ", c.Buffer, ", the first value is nil")
	}
	return fmt.Sprint("buffer ", c.Buffer)
}

func (c config) Invalid() string {
	if c.Buffer < 1 {
		return fmt.Sprint("buffer ", c.Buffer)
	}
	return ""
}

type method string

const subscribe, publish, closeHub method = "Subscribe", "Publish", "Close"

type action struct {
	Method method
	Pace   reader.Pace // of a subscriber
}

func (a action) String() string {
	if pace := a.Pace.String(); pace != "" {
		return string(a.Method) + ", reads " + pace
	}
	return string(a.Method)
}

func (a action) Horizon(int) time.Duration { return a.Pace.From + a.Pace.Pause }

// value is what the actor with that ID publishes.
type value struct{ id, instance int }

func (v value) String() string { return kit.Label(v.id) + strings.Repeat("'", v.instance) + "'s value" }

var drops = kit.Work{Did: "let a slow subscriber miss a value", Shown: func(h *kit.History) bool {
	got := map[int]int{}
	for _, t := range h.Transfers() {
		if t.Ended.Happened() && !t.Closed {
			got[t.ID]++
		}
	}
	publishedSince := 0
	for _, call := range slices.Backward(h.Calls) {
		switch {
		case call.Err != nil:
		case call.Note == string(publish) && h.Tie(call.Returned.At, call.Arrived.At):
			publishedSince++
		case call.Cancel.Kind == kit.Never && got[call.ID] > 0 && got[call.ID] < publishedSince:
			return true
		}
	}
	return false
}}

// nilPublisher is the ID of the actor who publishes nil, or -1.
func nilPublisher(s scenario) int {
	return slices.IndexFunc(s.Actors, func(a kit.Actor[action]) bool {
		return s.Config.NilFirst && a.Action.Method == publish
	})
}

// plan says when the hub is first closed, and a time after all that the actors do.
// If none of them closes it, the suite does then.
func plan(s scenario) (closes, end time.Duration) {
	var arrives time.Duration
	var all []time.Duration
	for _, a := range s.Actors {
		if !a.Follows {
			arrives = 0
		}
		if arrives = max(arrives, a.At); a.Action.Method == closeHub {
			all = append(all, arrives)
		}
		end = max(end, arrives+10*ms, a.Cancel.At+10*ms, a.Action.Pace.From+10*ms)
	}
	return slices.Min(append(all, end)), end
}

func summarise(h *kit.History, s scenario) []string {
	got := make([][]string, len(s.Actors))
	for _, t := range h.Transfers() {
		if t.Value != nil {
			got[t.ID] = append(got[t.ID], fmt.Sprint(t.Value))
		}
	}
	var lines []string
	for id, values := range got {
		if len(values) > 0 {
			lines = append(lines, kit.Label(id)+" received "+strings.Join(values, ", "))
		}
	}
	return lines
}

// census is recorded when the hub has too many goroutines, with no subscription left, before the suite closes it.
type census int

const hubLane, mostGoroutines = "hub", 8

// allLeave reports whether there are over mostGoroutines subscribers, and the context of each ends.
// No such scenario is run beside another, whose goroutines would be counted too.
func allLeave(s scenario) bool {
	subscribers := 0
	for _, a := range s.Actors {
		if a.Action.Method == subscribe {
			if subscribers++; a.Cancel.Kind == kit.Never {
				return false
			}
		}
	}
	return subscribers > mostGoroutines
}

func drive(hub Hub, r *kit.Run, s scenario) {
	closes, end := plan(s)
	publishesNil := nilPublisher(s)
	closeIt := func(context.Context) error { hub.Close(); return nil }
	s.Play(r, func(p *kit.Player, a action) {
		switch a.Method {
		case closeHub:
			_ = p.Call(closeIt)
		case publish:
			var v any
			if p.ID != publishesNil {
				v = value{p.ID, r.Instance}
			}
			_ = p.Call(func(context.Context) error { return hub.Publish(v) })
		case subscribe:
			rd := reader.Reader{Lane: p.Lane, Pace: a.Pace, Due: max(closes, r.Now()), Most: len(s.Actors)}
			if cancel := s.Actors[p.ID].Cancel; cancel.Kind != kit.Never {
				rd.Due = min(rd.Due, max(cancel.At, r.Now()))
			}
			var ch <-chan any
			if p.Call(func(ctx context.Context) (err error) { ch, err = hub.Subscribe(ctx); return err }) == nil {
				r.Go(func() { rd.Read(r, ch) })
			}
		}
	})
	if closes == end {
		r.SleepUntil(end)
		if n := r.Goroutines(); n > mostGoroutines && allLeave(s) {
			r.Record(census(n))
			r.Note(hubLane, fmt.Sprintf("has %d goroutines", n), kit.MarkFailure)
		}
		_ = r.Call(kit.Lane{ID: len(s.Actors), Label: string(closeHub)}, kit.Cancel{}, closeIt)
	} else if slices.ContainsFunc(s.Actors, func(a kit.Actor[action]) bool { return a.Cancel.At > closes }) {
		r.SleepUntil(end) // a context may still end after Close
	}
}
