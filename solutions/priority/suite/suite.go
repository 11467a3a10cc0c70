// Package priority is the suite of the priority kata.
package priority

import (
	"cmp"
	"context"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/line"
)

// Queue is what a solution's New returns.
type Queue interface {
	Do(ctx context.Context, priority int, fn func(context.Context) error) error
}

// Main grades a solution's New.
func Main(construct func(limit int) (Queue, error)) {
	kit.Suite[kit.Limit, priority]{
		Cases:    cases(),
		Generate: generate,
		Work:     []kit.Work{kit.Overlaps, kit.HoldsBack},
		Drive: func(r *kit.Run, s scenario) {
			var q Queue
			if r.Construct(func() (err error) { q, err = construct(int(s.Config)); return err }) {
				s.Play(r, func(p *kit.Player, own priority) {
					_ = p.Call(func(ctx context.Context) error { return q.Do(ctx, int(own), p.Callback) })
				})
			}
		},
		Check:  check,
		OnHang: []string{"cancel", "panic"},
		Alone:  map[string][]string{"panic": {"priority", "ties"}},
	}.Main()
}

func check(h *kit.History, s scenario) []*kit.Fault {
	r := line.Read(h, s)
	rank := func(c kit.Caller) int { return int(s.Actors[c.ID].Action) }
	order := r.CheckOrder(int(s.Config), rank)
	if order != nil && order.Rule == "fifo" {
		order.Rule = "ties"
	}
	return line.Faults(r, s.Config, order, cmp.Or(interruption(r, rank), r.CheckResult()))
}

// interruption finds a running fn whose context ended, unasked, as a more urgent caller arrived.
func interruption(r kit.Callers, rank func(kit.Caller) int) *kit.Fault {
	return r.Each(func(c kit.Caller) *kit.Fault {
		if c.Callback == nil || !c.Callback.SawCancel.Happened() || r.CancelledBy(c, c.Callback.SawCancel.At) {
			return nil
		}
		saw := c.Callback.SawCancel
		return r.Each(func(urgent kit.Caller) *kit.Fault {
			if rank(urgent) <= rank(c) || !r.Tie(urgent.Arrived.At, saw.At) {
				return nil
			}
			return kit.Faultf("priority", "%v (%s) was interrupted at %v, when %v (%s) arrived",
				c, c.Note, saw, urgent, urgent.Note).
				At(saw).WithHint("Priority decides who gets a freed slot. It never frees one.")
		})
	})
}
