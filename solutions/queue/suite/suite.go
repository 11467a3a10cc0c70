// Package queue is the suite of the queue kata.
package queue

import (
	"context"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/line"
)

// Queue is what a solution's New returns.
type Queue interface {
	Do(ctx context.Context, fn func(context.Context) error) error
}

type scenario = kit.Scenario[kit.Limit, struct{}]

// Main grades a solution's New.
func Main(construct func(limit int) (Queue, error)) {
	kit.Suite[kit.Limit, struct{}]{
		Cases:    cases(),
		Generate: kit.RandomSlots[struct{}],
		Work:     []kit.Work{kit.Overlaps, kit.HoldsBack},
		Drive: func(r *kit.Run, s scenario) {
			var q Queue
			if r.Construct(func() (err error) { q, err = construct(int(s.Config)); return err }) {
				s.Play(r, func(p *kit.Player, _ struct{}) {
					_ = p.Call(func(ctx context.Context) error { return q.Do(ctx, p.Callback) })
				})
			}
		},
		Check: func(h *kit.History, s scenario) []*kit.Fault {
			r := line.Read(h, s)
			return line.Faults(r, s.Config, r.CheckResult(), r.CheckOrder(int(s.Config), nil))
		},
		OnHang: []string{"cancel", "panic"},
		Alone:  map[string][]string{"panic": {"fifo"}},
	}.Main()
}

func cases() []kit.Case[kit.Limit, struct{}] {
	const ms = time.Millisecond
	at := kit.At[struct{}]
	// c gives up its place, and e arrives just as a slot is freed.
	teaching := kit.Of(kit.Limit(1),
		at(0).Runs(30*ms),
		at(5*ms).Runs(20*ms),
		at(10*ms).Runs(10*ms).CancelAt(20*ms),
		at(15*ms).Runs(10*ms),
		at(30*ms).Runs(10*ms),
	)
	ready := kit.SlotCases[struct{}]("limit", "keeps-busy", "fifo", "result", "cancel", "panic", "bad-args")
	return append(ready, teaching.For("fifo").As(kit.Teaching))
}
