// Package debounce is the suite of the debounce kata.
package debounce

import (
	"context"
	"slices"
	"strings"
	"time"

	"example.com/inflight/grader/kit"
)

// Debouncer is a solution's Debouncer[any].
type Debouncer interface {
	Call(v any)
	Stop()
}

// Main grades a solution's New.
func Main(construct func(time.Duration, func(any)) (Debouncer, error)) {
	kit.Suite[config, action]{
		Cases:    cases(),
		Generate: generate,
		Work:     []kit.Work{debounces},
		Drive:    func(r *kit.Run, s scenario) { drive(r, s, construct) },
		Check:    check,
		OnHang:   []string{"non-blocking", "stop"},
		Allows:   allows,
	}.Main()
}

// An action is what an actor does. It is also the note on the lane of its call.
type action uint8

const (
	call action = iota
	callWithNil
	stop
)

func (a action) String() string {
	return [...]string{call: "Call", callWithNil: "Call with nil", stop: "Stop"}[a]
}

type config struct {
	Wait, Takes time.Duration
	NilFn       bool
	// CallsBack has the first run of fn make a Call as its last act.
	CallsBack bool
	// CutShort ends the run with its last call, so that a goroutine which sleeps on after Stop is seen to leak.
	// Other runs go on for a while, so that a timer which is left behind gets to fire.
	CutShort bool
}

func (c config) String() string {
	text := "wait " + c.Wait.String()
	if c.NilFn {
		text += ", a nil fn"
	}
	if c.Takes > 0 {
		text += ", fn takes " + kit.Clock(c.Takes)
	}
	if c.CallsBack {
		text += ", its first run ends with a Call"
	}
	return text
}

func (c config) Invalid() string {
	switch {
	case c.NilFn:
		return "a nil fn"
	case c.Wait <= 0:
		return "wait " + c.Wait.String()
	}
	return ""
}

// Horizon is how long after the last actor every run is over, with time to spare for one too many.
func (c config) Horizon(int) time.Duration {
	if c.CallsBack {
		return 4*c.Wait + 2*c.Takes
	}
	return 3*c.Wait + c.Takes
}

type (
	scenario = kit.Scenario[config, action]
	actor    = kit.Actor[action]
)

// closer stops a scenario that has no Stop of its own, once all is over.
const closer = "closer"

var debounces = kit.Work{Did: "let one Call replace another", Shown: func(h *kit.History) bool {
	calls := len(h.Calls) - 1
	return len(h.Callbacks) > 0 && len(h.Callbacks) < calls && h.Calls[calls].Label == closer
}}

func stops(a actor) bool { return a.Action == stop }

// allows keeps to what the brief covers: leaks are judged after Stop, and no run falls due during another.
func allows(s scenario) bool {
	c := s.Config
	if c.CutShort && !slices.ContainsFunc(s.Actors, stops) {
		return false
	}
	const margin = 10 * kit.Slack
	calls := slices.DeleteFunc(slices.Clone(s.Actors), stops)
	if c.Takes+margin < c.Wait || len(calls) == 0 || len(calls) == 1 && !c.CallsBack {
		return true
	}
	// A second run falls due two waits after the first Call at the soonest.
	return slices.ContainsFunc(s.Actors, func(a actor) bool {
		return stops(a) && !a.Follows && a.At+margin < calls[0].At+2*c.Wait
	})
}

func drive(r *kit.Run, s scenario, construct func(time.Duration, func(any)) (Debouncer, error)) {
	var d Debouncer
	perform := func(label string, id int, a action) {
		lane := kit.Lane{ID: id, Label: label, Note: a.String()}
		_ = r.Call(lane, kit.Cancel{}, func(context.Context) error {
			if a == stop {
				d.Stop()
			} else {
				d.Call(valueOf(lane, r.Instance))
			}
			return nil
		})
	}
	var runs kit.Counter
	fn := func(v any) {
		_ = r.Callback(context.Background(), kit.Lane{Label: "fn", Note: show(v)}, kit.Script{Takes: s.Config.Takes})
		if s.Config.CallsBack && runs.Next() == 0 && d != nil {
			perform("fn's own", len(s.Actors), call)
		}
	}
	if s.Config.NilFn {
		fn = nil
	}
	if !r.Construct(func() (err error) { d, err = construct(s.Config.Wait, fn); return err }) {
		return
	}
	s.Play(r, func(p *kit.Player, a action) { perform(p.Label, p.ID, a) })
	if s.Config.CutShort {
		return
	}
	var last time.Duration
	for _, a := range s.Actors {
		last = max(last, a.At)
	}
	r.SleepUntil(last + s.Config.Horizon(0))
	if !slices.ContainsFunc(s.Actors, stops) {
		perform(closer, len(s.Actors)+1, stop)
	}
}

// valueOf is what a Call passes. Unless it is nil, no two calls, or overlapping runs, share one.
func valueOf(lane kit.Lane, instance int) any {
	if lane.Note == callWithNil.String() {
		return nil
	}
	return lane.Label + strings.Repeat("'", instance)
}

// show words a value. A run of fn has this as its note.
func show(v any) string {
	if text, ok := v.(string); ok {
		return "value " + text
	}
	return "value nil"
}
