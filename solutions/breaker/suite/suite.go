// Package breaker is the suite of the breaker kata.
package breaker

import (
	"context"
	"fmt"
	"slices"
	"time"

	"example.com/inflight/grader/kit"
)

// Breaker is what a solution's New returns.
type Breaker interface {
	Do(ctx context.Context, fn func(context.Context) error) error
}

type config struct {
	Threshold int
	Cooldown  time.Duration
}

func (c config) String() string {
	return fmt.Sprintf("threshold %d, cooldown %s", c.Threshold, kit.Clock(c.Cooldown))
}

func (c config) Invalid() string {
	if c.Threshold < 1 || c.Cooldown <= 0 {
		return c.String()
	}
	return ""
}

// nilFn is whether an actor passes nil for fn.
type nilFn bool

func (n nilFn) String() string {
	if n {
		return "a nil fn"
	}
	return ""
}

type scenario = kit.Scenario[config, nilFn]

var opens = kit.Work{Did: "refused a call after a failure", Shown: func(h *kit.History) bool {
	ran := map[int]bool{}
	for _, fn := range h.Callbacks {
		ran[fn.ID] = true
	}
	refused := func(c *kit.Call) bool {
		return c.Err != nil && !ran[c.ID] && c.Cancel.Kind == kit.Never && c.Note != nilFn(true).String()
	}
	return slices.ContainsFunc(h.Callbacks, (*kit.Callback).Failed) && slices.ContainsFunc(h.Calls, refused)
}}

// Main grades a solution's New.
func Main(construct func(threshold int, cooldown time.Duration) (Breaker, error), errOpen error) {
	kit.Suite[config, nilFn]{
		Cases: cases(errOpen), Generate: generate, Work: []kit.Work{opens},
		Drive: func(r *kit.Run, s scenario) {
			var b Breaker
			c := s.Config
			if !r.Construct(func() (err error) { b, err = construct(c.Threshold, c.Cooldown); return err }) {
				return
			}
			s.Play(r, func(p *kit.Player, isNil nilFn) {
				fn := p.Callback
				if isNil {
					fn = nil
				}
				_ = p.Call(func(ctx context.Context) error { return b.Do(ctx, fn) })
			})
		},
		Check: func(h *kit.History, s scenario) []*kit.Fault { return check(h, s, errOpen) },
	}.Main()
}
