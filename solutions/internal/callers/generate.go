package callers

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"example.com/inflight/grader/sim"
)

// Generate makes 3 to 7 callers without jobs, in order of arrival. Their times
// are mostly multiples of step, so that many tie. Nothing happens after 8 steps.
func Generate(dice *rand.Rand, step time.Duration) []Caller {
	all := make([]Caller, 3+dice.IntN(5))
	cancelOneIn := sim.Pick(dice, 1000, 5, 3, 2)
	for i := range all {
		c := At(sim.Pick(dice, 0, 0, 0, step/4, step/2, step, step, 2*step, 3*step, 5*step, step*4/3))
		if dice.IntN(cancelOneIn) == 0 {
			onGrid := (c.At/step + time.Duration(1+dice.IntN(3))) * step
			kind := sim.Pick(dice, sim.Plain, sim.AheadOfDeadline, sim.WithCause, sim.Deadline)
			c = c.ends(kind, sim.Pick(dice, c.At, c.At+step/2, onGrid, onGrid, onGrid))
			if dice.IntN(8) == 0 {
				c = c.Cancelled()
			}
		}
		all[i] = c
	}
	slices.SortStableFunc(all, func(a, b Caller) int { return cmp.Compare(a.At, b.At) })
	for i := 1; i < len(all); i++ {
		if all[i].Cancel.Kind == sim.Never && dice.IntN(6) == 0 {
			all[i] = Next()
		}
	}
	return all
}

// GenerateJobs is Generate with a callback for each caller. None panics.
func GenerateJobs(dice *rand.Rand, step time.Duration) []Caller {
	all := Generate(dice, step)
	for i := range all {
		c := all[i].Runs(sim.Pick(dice, 0, step, step, step, 2*step, 3*step, step*4/3))
		if c.Cancel.Kind != sim.Never {
			c = c.Reacts(sim.Pick(dice, sim.ReturnCtxErr, sim.ReturnNil, sim.ReturnOwnErr, sim.Ignore), sim.Pick(dice, 0, 0, step/2))
		}
		switch dice.IntN(16) {
		case 0, 1:
			c = c.Then(Fail)
		case 2:
			c = c.FailsWith(context.Canceled)
		case 3:
			c = c.Then(CancelCaller)
		}
		all[i] = c
	}
	return all
}
