package tokenbucket

import (
	"fmt"
	"math/rand/v2"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/bucket"
)

type (
	scenario = kit.Scenario[config, ask]
	actor    = kit.Actor[ask]
)

type config struct{ bucket.Config }

func (c config) Size() int { return c.Capacity }

func (c config) Horizon(callers int) time.Duration { return c.Refill(callers * c.Capacity) }

// ask is the call that an actor makes.
type ask struct {
	tokens int
	allow  bool
}

func (a ask) method() string {
	if a.allow {
		return "Allow"
	}
	return "Wait"
}

func (a ask) String() string { return fmt.Sprintf("%s(%d)", a.method(), a.tokens) }

// generate puts arrivals and cancellations on the grid of the tokens, so that they tie with grants.
func generate(dice *rand.Rand) scenario {
	c := bucket.Config{Capacity: kit.Pick(dice, 1, 2, 3, 3, 5), PerSecond: kit.Pick(dice, 10, 10, 3, 7, 0.3, 1000)}
	all := kit.RandomActors[ask](dice, c.Refill(kit.Pick(dice, 1, 1, 2)))
	allowOneIn := kit.Pick(dice, 1000, 3, 2)
	for i, a := range all {
		all[i].Action.tokens = kit.Pick(dice, 1, c.Capacity, 1+dice.IntN(c.Capacity))
		all[i].Action.allow = a.Cancel.Kind == kit.Never && dice.IntN(allowOneIn) == 0
	}
	return kit.Of(config{c}, all...)
}
