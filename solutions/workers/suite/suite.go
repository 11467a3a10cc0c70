// Package workers is the suite of the workers kata.
package workers

import (
	"context"
	"fmt"
	"slices"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/words"
)

// Pool is what a solution's New returns.
type Pool interface {
	Submit(ctx context.Context, job func(context.Context)) error
	Shutdown(ctx context.Context) error
}

type scenario = kit.Scenario[config, action]

type config struct{ Workers, Backlog int }

func (c config) String() string {
	return fmt.Sprint(words.Count(c.Workers, "worker"), ", backlog ", c.Backlog)
}

func (c config) Invalid() string {
	if c.Workers < 1 || c.Backlog < 0 {
		return c.String()
	}
	return ""
}

// Size is how many accepted jobs may be unfinished.
func (c config) Size() int { return c.Workers + c.Backlog }

// action is the call that an actor makes. Its script is that of its job.
type action uint8

const (
	submit action = iota
	// submitParent's job ends by submitting a child with the same script, and waits for that call.
	submitParent
	submitNil
	shutdown
)

func (a action) String() string {
	return [...]string{submitParent: "its job ends with a Submit", submitNil: "nil job", shutdown: "Shutdown"}[a]
}

// Main grades a solution's New. errClosed is its ErrClosed.
func Main(construct func(workers, backlog int) (Pool, error), errClosed error) {
	kit.Suite[config, action]{
		Cases:    cases(),
		Generate: generate,
		Work:     []kit.Work{kit.Overlaps, kit.HoldsBack},
		Drive: func(r *kit.Run, s scenario) {
			var pool Pool
			if r.Construct(func() (err error) { pool, err = construct(s.Config.Workers, s.Config.Backlog); return }) {
				play(r, s, pool)
			}
		},
		Check:  func(h *kit.History, s scenario) []*kit.Fault { return read(h, s, errClosed).faults() },
		OnHang: []string{"once", "closed", "cancel", "drain", "deadline"},
		// A nil job that is refused must not use up a place.
		Alone:  map[string][]string{"bad-args": {"backlog"}},
		Allows: func(s scenario) bool { return s.Config.Invalid() != "" || shutsDown(s) },
	}.Main()
}

// shutsDown reports whether a Shutdown is sure to come. Until then, workers and a job's own Submit may rightly wait.
func shutsDown(s scenario) bool {
	return slices.ContainsFunc(s.Actors, func(a kit.Actor[action]) bool { return a.Action == shutdown && !a.Follows })
}

func play(r *kit.Run, s scenario, pool Pool) {
	s.Play(r, func(p *kit.Player, a action) {
		job := func(ctx context.Context) {
			_ = p.Callback(ctx)
			if a == submitParent {
				lane := kit.Lane{ID: len(s.Actors) + p.ID, Label: p.Label + "2", Note: "from the job of " + p.Label}
				child := func(ctx context.Context) { _ = r.Callback(ctx, lane, s.Actors[p.ID].Script) }
				_ = r.Call(lane, kit.Cancel{}, func(ctx context.Context) error { return pool.Submit(ctx, child) })
			}
		}
		_ = p.Call(func(ctx context.Context) error {
			switch a {
			case shutdown:
				return pool.Shutdown(ctx)
			case submitNil:
				return pool.Submit(ctx, nil)
			}
			return pool.Submit(ctx, job)
		})
	})
}
