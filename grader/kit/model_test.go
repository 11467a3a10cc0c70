package kit_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/inflight/grader/kit"
)

// tally models a count that stays from 0 to most, and each effect adds to it. Adding 0 may also clear it.
func tally(most int) kit.Model[int, int] {
	return kit.Model[int, int]{Next: func(count, add int) []int {
		switch {
		case add == 0:
			return []int{count, 0}
		case count+add < 0 || count+add > most:
			return nil
		}
		return []int{count + add}
	}}
}

func adds(n, from, to int) kit.Effect[int] {
	return kit.Effect[int]{What: n, From: kit.Moment{Seq: from}, To: kit.Moment{Seq: to}}
}

// A lock is taken twice. That is right only if the unlock can have come between.
func ExampleModel() {
	lock := kit.Model[bool, string]{Next: func(held bool, call string) []bool {
		if held == (call == "Lock") {
			return nil
		}
		return []bool{!held}
	}}
	call := func(name string, arrived, returned int) kit.Effect[string] {
		return kit.Effect[string]{What: name, From: kit.Moment{Seq: arrived}, To: kit.Moment{Seq: returned}}
	}
	fmt.Println(lock.Check([]kit.Effect[string]{call("Lock", 1, 2), call("Lock", 3, 5), call("Unlock", 4, 6)}))
	fmt.Printf("%+v\n", lock.Check([]kit.Effect[string]{call("Lock", 1, 2), call("Lock", 3, 4), call("Unlock", 5, 6)}))
	// Output:
	// <nil>
	// &{Effect:1 State:true}
}

func anyOrderFits(m kit.Model[int, int], state int, effects []kit.Effect[int]) bool {
	for i, e := range effects {
		if slices.ContainsFunc(effects, func(other kit.Effect[int]) bool { return other.To.Seq < e.From.Seq }) {
			continue
		}
		for _, after := range m.Next(state, e.What) {
			if anyOrderFits(m, after, slices.Concat(effects[:i], effects[i+1:])) {
				return true
			}
		}
	}
	return len(effects) == 0
}

func TestModelAgreesWithTryingEveryOrder(t *testing.T) {
	dice, verdicts := rand.New(rand.NewPCG(1, 1)), map[bool]int{}
	for range 3000 {
		effects := make([]kit.Effect[int], dice.IntN(8))
		for i := range effects {
			from := 1 + dice.IntN(10)
			effects[i] = adds(kit.Pick(dice, 1, 1, 2, 0, -1, -1), from, from+dice.IntN(7))
		}
		fits := anyOrderFits(tally(2), 0, effects)
		verdicts[fits]++
		if !assert.Equal(t, fits, tally(2).Check(effects) == nil, "%v", effects) {
			return
		}
	}
	assert.Greater(t, min(verdicts[true], verdicts[false]), 500)
}

func TestModelOrdersByInstantBeforeSeq(t *testing.T) {
	later := kit.Effect[int]{What: 1, From: kit.Moment{At: ms, Seq: 1}, To: kit.Moment{At: ms, Seq: 4}}
	assert.Equal(t, &kit.Impasse[int]{Effect: 1}, tally(1).Check([]kit.Effect[int]{later, adds(-1, 2, 3)}))
}

func TestModelTriesOneOfManyEqualEffects(t *testing.T) {
	const tied = 1000
	model, steps := tally(tied), 0
	counted := kit.Model[int, int]{Next: func(count, add int) []int { steps++; return model.Next(count, add) }}
	effects := append(slices.Repeat([]kit.Effect[int]{adds(1, 1, 2)}, tied), adds(1, 3, 4))
	assert.Equal(t, &kit.Impasse[int]{Effect: tied, State: tied}, counted.Check(effects))
	assert.Equal(t, tied+1, steps)
}

func TestModelGivesNoAnswerToTooManyUnequalEffects(t *testing.T) {
	effects := []kit.Effect[int]{adds(-1000, 3, 4)}
	for n := range 20 {
		effects = append(effects, adds(n+1, 1, 2))
	}
	assert.PanicsWithValue(t, "kit: too many unequal effects overlap for Model.Check; keep to about 10",
		func() { tally(1000).Check(effects) })
}
