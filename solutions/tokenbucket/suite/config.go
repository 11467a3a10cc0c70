package tokenbucket

import (
	"fmt"
	"math/rand/v2"
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/solutions/internal/bucket"
	"example.com/inflight/solutions/internal/callers"
)

type config struct {
	bucket.Config
	// heldUp marks a scenario of stalls. Any other is left to rate, so that one bug is not told twice.
	heldUp bool
}

func (c config) Size() int { return c.Capacity }

func (c config) Horizon(callers int) time.Duration { return c.Refill(callers * c.Capacity) }

func (c config) Note(arg int) string { return askOf(arg).String() }

// Smaller keeps the capacity: a smaller bucket would make the callers' requests invalid.
func (c config) Smaller() []config {
	const plainRate = 10
	if c.PerSecond == plainRate {
		return nil
	}
	c.PerSecond = plainRate
	return []config{c}
}

// ask is the call that a caller makes. It travels as the caller's Arg.
type ask struct {
	tokens int
	allow  bool
}

func askOf(arg int) ask { return ask{tokens: arg >> 1, allow: arg&1 == 1} }

func (a ask) arg() int {
	if a.allow {
		return a.tokens<<1 | 1
	}
	return a.tokens << 1
}

func (a ask) String() string {
	if a.allow {
		return fmt.Sprintf("Allow(%d)", a.tokens)
	}
	return fmt.Sprintf("Wait(%d)", a.tokens)
}

// generate puts arrivals and cancellations on the grid of the tokens, so that they tie with grants.
func generate(dice *rand.Rand) scenario {
	c := bucket.Config{Capacity: sim.Pick(dice, 1, 2, 3, 3, 5), PerSecond: sim.Pick(dice, 10, 10, 3, 7, 0.3, 1000)}
	all := callers.Generate(dice, c.Refill(sim.Pick(dice, 1, 1, 2)))
	allowOneIn := sim.Pick(dice, 1000, 3, 2)
	for i, caller := range all {
		a := ask{tokens: sim.Pick(dice, 1, c.Capacity, 1+dice.IntN(c.Capacity))}
		a.allow = caller.Cancel.Kind == sim.Never && dice.IntN(allowOneIn) == 0
		all[i] = caller.With(a.arg())
	}
	return callers.Of(config{Config: c}, all...)
}
