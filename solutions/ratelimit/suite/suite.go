// Package ratelimit is the suite of the ratelimit kata.
package ratelimit

import (
	"context"
	"math/rand/v2"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/pace"
)

// Limiter is what a solution's New returns.
type Limiter interface {
	Wait(context.Context) error
}

type scenario = kit.Scenario[pace.Rate, struct{}]

// Main grades a solution's New.
func Main(construct func(perSecond float64) (Limiter, error)) {
	kit.Suite[pace.Rate, struct{}]{
		Cases: cases(),
		Generate: func(dice *rand.Rand) scenario {
			rate := pace.RandomRate(dice)
			return kit.Of(rate, kit.RandomActors[struct{}](dice, rate.Gap())...)
		},
		Work: []kit.Work{kit.HoldsBack},
		Drive: func(r *kit.Run, s scenario) {
			var l Limiter
			if r.Construct(func() (err error) { l, err = construct(float64(s.Config)); return err }) {
				s.Play(r, func(p *kit.Player, _ struct{}) { _ = p.Call(l.Wait) })
			}
		},
		Check: func(h *kit.History, s scenario) []*kit.Fault {
			r := pace.Read(kit.ServedByReturn(h, s.Actors), pace.Fixed(1, s.Config.Gap()))
			return []*kit.Fault{r.CheckSpacing(), r.CheckCancel(), r.CheckResult().As("on-time"), r.CheckDelay()}
		},
		OnHang: []string{"cancel"},
	}.Main()
}

func cases() []kit.Case[pace.Rate, struct{}] {
	at, spaced := kit.At[struct{}], func(rate pace.Rate) pace.Rate { return rate }
	// Three share the first instant, and idling earns the last two nothing.
	teaching := kit.Of(pace.Plain, at(0).Times(3)...).And(at(550 * time.Millisecond).Times(2)...)
	all := append(pace.Cases("spacing", spaced), teaching.For("spacing").As(kit.Teaching))
	return append(all, pace.InvalidRateCases(spaced)...)
}
