// Package timebox is the suite of the timebox kata. Each actor makes a call of its own, after the one before.
package timebox

import (
	"context"
	"fmt"
	"strings"
	"time"

	"example.com/inflight/grader/kit"
)

// Do is a solution's Do. Its type of value is an interface, so that a value can be nil.
type Do func(ctx context.Context, limit time.Duration, fn func() (any, error)) (any, error)

type config struct {
	Limit time.Duration
	NilFn bool
}

func (c config) String() string {
	if c.NilFn {
		return "limit " + kit.Clock(c.Limit) + ", nil fn"
	}
	return "limit " + kit.Clock(c.Limit)
}

func (c config) Invalid() string {
	switch {
	case c.NilFn:
		return "a nil fn"
	case c.Limit <= 0:
		return c.String()
	}
	return ""
}

// givesNil has fn return nil as its value.
type givesNil bool

func (g givesNil) String() string {
	if g {
		return "its value is nil"
	}
	return ""
}

type scenario = kit.Scenario[config, givesNil]

// value is what an fn returns. It names its call.
type value string

func valueOf(s scenario, id, instance int) any {
	if s.Actors[id].Action {
		return nil
	}
	return value(kit.Label(id) + strings.Repeat("'", instance))
}

func show(v any) string {
	if v == nil {
		return "a nil value"
	}
	return fmt.Sprintf("the value %.20q", fmt.Sprint(v))
}

// answer is the value that a call returned.
type answer struct {
	id    int
	value any
}

// Main grades a solution's Do.
func Main(do Do) {
	kit.Suite[config, givesNil]{
		Cases:    cases(),
		Generate: generate,
		Work:     []kit.Work{abandons},
		Drive:    func(r *kit.Run, s scenario) { drive(do, r, s) },
		Check:    check,
		OnHang:   []string{"result", "deadline", "cancel", "panic"},
	}.Main()
}

var abandons = kit.Work{Did: "returned while fn was still running", Shown: func(h *kit.History) bool {
	return len(h.Calls) == 1 && len(h.Callbacks) == 1 && h.Later(h.Callbacks[0].Ended.At, h.Calls[0].Returned.At)
}}

func drive(do Do, r *kit.Run, s scenario) {
	s.Play(r, func(p *kit.Player, _ givesNil) {
		_ = p.Call(func(ctx context.Context) error {
			// fn takes no context, so its script must not see this one end.
			deaf := context.WithoutCancel(ctx)
			fn := func() (any, error) {
				lane := kit.Lane{ID: p.ID, Label: p.Label + "'s fn"}
				return valueOf(s, p.ID, r.Instance), r.Callback(deaf, lane, s.Actors[p.ID].Script)
			}
			if s.Config.NilFn {
				fn = nil
			}
			got, err := do(ctx, s.Config.Limit, fn)
			r.Record(answer{p.ID, got})
			return err
		})
	})
}
