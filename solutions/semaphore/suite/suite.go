// Package semaphore is the suite of the semaphore kata.
package semaphore

import (
	"context"
	"slices"
	"strconv"

	"example.com/inflight/grader/kit"
)

// Semaphore is what a solution's New returns.
type Semaphore interface {
	Acquire(ctx context.Context, n int64) error
	TryAcquire(n int64) bool
	Release(n int64)
}

type size int64

func (s size) String() string { return "size " + strconv.FormatInt(int64(s), 10) }

func (s size) Invalid() string {
	if s < 1 {
		return s.String()
	}
	return ""
}

// request is what an actor asks for. It holds the units while its script runs, and then releases them.
type request struct {
	N   int64
	Try bool
	// Split has another goroutine release one of the units halfway.
	Split   bool
	invalid bool
}

func (q request) String() string {
	text := "Acquire " + strconv.FormatInt(q.N, 10)
	if q.Try {
		text = "Try" + text
	}
	if q.Split && q.N > 1 {
		text += " to release in parts"
	}
	return text
}

type scenario = kit.Scenario[size, request]

// released is recorded just before a call of Release.
type released int64

var holdsBack = kit.Work{Did: "made a request wait for units", Shown: func(h *kit.History) bool {
	return slices.ContainsFunc(h.Calls, func(c *kit.Call) bool {
		return c.Err == nil && h.Later(c.Returned.At, c.Arrived.At)
	})
}}

// Main grades a solution's New.
func Main(construct func(size int64) (Semaphore, error)) {
	kit.Suite[size, request]{
		Cases: cases(), Generate: generate, Check: check,
		Work: []kit.Work{kit.Overlaps, holdsBack},
		Drive: func(r *kit.Run, s scenario) {
			var sem Semaphore
			if r.Construct(func() (err error) { sem, err = construct(int64(s.Config)); return err }) {
				s.Play(r, func(p *kit.Player, _ request) { act(r, p, sem, s.Actors[p.ID]) })
			}
		},
		OnHang: []string{"keeps-busy", "try", "cancel"},
		Allows: func(s scenario) bool {
			return !slices.ContainsFunc(s.Actors, func(a kit.Actor[request]) bool {
				return a.Action.invalid != (a.Action.N < 1 || a.Action.N > int64(s.Config))
			})
		},
	}.Main()
}

func act(r *kit.Run, p *kit.Player, sem Semaphore, a kit.Actor[request]) {
	q := a.Action
	var granted bool
	if q.Try {
		granted = p.Try(func() bool { return sem.TryAcquire(q.N) })
	} else {
		granted = p.Call(func(ctx context.Context) error { return sem.Acquire(ctx, q.N) }) == nil
	}
	if !granted || q.invalid {
		return
	}
	release := func(n int64) {
		r.Record(released(n))
		lane := kit.Lane{ID: p.ID, Label: p.Label, Note: "Release " + strconv.FormatInt(n, 10)}
		_ = r.Call(lane, kit.Cancel{}, func(context.Context) error { sem.Release(n); return nil })
	}
	if q.Split && q.N > 1 {
		q.N--
		r.Go(func() { r.SleepUntil(r.Now() + a.Script.Takes/2); release(1) })
	}
	_ = r.Callback(context.Background(), kit.Lane{ID: p.ID, Label: p.Label}, a.Script)
	release(q.N)
}
