// Package tokenbucket is the suite of the tokenbucket kata.
package tokenbucket

import (
	"cmp"
	"context"

	"example.com/inflight/grader/kit"
)

// Bucket is what a solution's New returns.
type Bucket interface {
	Wait(ctx context.Context, n int) error
	Allow(n int) bool
}

// Main grades a solution's New.
func Main(construct func(capacity int, perSecond float64) (Bucket, error)) {
	kit.Suite[config, ask]{
		Cases:    cases(),
		Generate: generate,
		Work:     []kit.Work{kit.HoldsBack},
		Drive: func(r *kit.Run, s scenario) {
			var b Bucket
			c := s.Config
			if r.Construct(func() (err error) { b, err = construct(c.Capacity, c.PerSecond); return err }) {
				s.Play(r, func(p *kit.Player, a ask) {
					if a.allow {
						p.Try(func() bool { return b.Allow(a.tokens) })
					} else {
						_ = p.Call(func(ctx context.Context) error { return b.Wait(ctx, a.tokens) })
					}
				})
			}
		},
		Check:  check,
		OnHang: []string{"on-time", "allow", "cancel"},
	}.Main()
}

func check(h *kit.History, s scenario) []*kit.Fault {
	l := readLedger(h, s)
	if s.Stall > 0 {
		return []*kit.Fault{l.stalls()}
	}
	var burst, fifo *kit.Fault
	if !h.Hung {
		burst, fifo = l.burst(), l.fifo()
	}
	return []*kit.Fault{
		l.badCount(),
		l.CheckCancel(),
		l.allow(),
		// Too many were granted, a waiter was kept too long, and Allow said no in error: each has several causes.
		cmp.Or(l.rate(), l.manyCancels()),
		cmp.Or(burst, fifo, l.delaysThoseBehind(), l.stalledByCancel(), l.late(), l.CheckResult().As("on-time")),
		cmp.Or(burst, l.refusal()),
	}
}
