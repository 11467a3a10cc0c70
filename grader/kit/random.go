package kit

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"time"
)

// Pick chooses at random. Repeat a choice to make it likelier.
func Pick[T any](dice *rand.Rand, choices ...T) T { return choices[dice.IntN(len(choices))] }

// RandomActors makes 3 to 7 actors in order of arrival, some of them cancelled, with no scripts or
// actions. Their times are mostly multiples of step, so that many tie. Nothing happens after 8 steps.
func RandomActors[A any](dice *rand.Rand, step time.Duration) []Actor[A] {
	all := make([]Actor[A], 3+dice.IntN(5))
	cancelOneIn := Pick(dice, 1000, 5, 3, 2)
	for i := range all {
		a := At[A](Pick(dice, 0, 0, 0, step/4, step/2, step, step, 2*step, 3*step, 5*step, step*4/3))
		if dice.IntN(cancelOneIn) == 0 {
			onGrid := (a.At/step + time.Duration(1+dice.IntN(3))) * step
			kind := Pick(dice, ByCancel, AheadOfDeadline, WithCause, ByDeadline)
			a = a.ends(kind, Pick(dice, a.At, a.At+step/2, onGrid, onGrid, onGrid))
			if dice.IntN(8) == 0 {
				a = a.Cancelled()
			}
		}
		all[i] = a
	}
	slices.SortStableFunc(all, func(a, b Actor[A]) int { return cmp.Compare(a.At, b.At) })
	for i := 1; i < len(all); i++ {
		if all[i].Cancel.Kind == Never && dice.IntN(6) == 0 {
			all[i] = Next[A]()
		}
	}
	return all
}

// RandomScripted is RandomActors with a script for each. None panics.
func RandomScripted[A any](dice *rand.Rand, step time.Duration) []Actor[A] {
	all := RandomActors[A](dice, step)
	for i := range all {
		a := all[i].Runs(Pick(dice, 0, step, step, step, 2*step, 3*step, step*4/3))
		if a.Cancel.Kind != Never {
			a = a.Reacts(Pick(dice, ReturnCtxErr, ReturnNil, ReturnOwnErr, Ignore), Pick(dice, 0, 0, step/2))
		}
		switch dice.IntN(16) {
		case 0, 1:
			a = a.Fails()
		case 2:
			a = a.FailsWith(context.Canceled)
		case 3:
			a = a.CancelsCaller()
		}
		all[i] = a
	}
	return all
}
