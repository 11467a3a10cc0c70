// Package line is the scenarios and rules of the katas in which callers line up
// for a fixed number of slots. A plain queue is one in which all priorities are equal.
package line

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/solutions/internal/callers"
)

// Config is the argument of New.
type Config struct {
	Limit int
	// Ranked is set if a caller's Arg is its priority.
	Ranked bool
}

type (
	// Scenario is one queue and its callers.
	Scenario = callers.Scenario[Config]
	// Named is a scenario written for one rule.
	Named = sim.Named[Scenario]
	// Rule is a rule of such a kata.
	Rule  = sim.Rule[Scenario, struct{}]
	trace = sim.Trace[Scenario, struct{}]

	// Do is the method of a solution's queue.
	Do = func(ctx context.Context, priority int, fn func(context.Context) error) error
)

func (c Config) String() string { return fmt.Sprint("limit ", c.Limit) }

func (c Config) Size() int { return c.Limit }

func (Config) Horizon(int) time.Duration { return 0 }

func (c Config) Invalid() string {
	if c.Limit < 1 {
		return c.String()
	}
	return ""
}

func (c Config) Smaller() []Config {
	var all []Config
	for _, c.Limit = range sim.Lower(c.Limit) {
		all = append(all, c)
	}
	return all
}

func (c Config) Note(priority int) string {
	switch {
	case !c.Ranked:
		return ""
	case priority == Highest:
		return "priority MaxInt"
	case priority == Lowest:
		return "priority MinInt"
	}
	return "priority " + strconv.Itoa(priority)
}

// Kata is what sets one of these katas apart.
type Kata struct {
	// Priorities are those that generated callers draw from. A plain queue has none.
	Priorities []int
	// Ties names the rule that equals start in arrival order.
	Ties     string
	Named    []Named
	Rules    []Rule
	Teaching Scenario
}

// Serve grades the queues that construct makes.
func (k Kata) Serve(construct func(limit int) (Do, error)) {
	urgent := slices.Max(append([]int{0}, k.Priorities...))
	named := slices.Concat(plain, inOrder(k.Ties), k.Named, cancelled, special, longLines(urgent))
	for i := range named {
		named[i].Scenario.Config.Ranked = len(k.Priorities) > 0
	}
	suite := sim.Suite[Scenario, struct{}]{
		Named:    named,
		Generate: k.generate,
		Teaching: k.Teaching,
		Rules:    slices.Concat(common, k.Rules, []Rule{{Name: k.Ties, Check: Checks(Run.FirstComeFirstServed)}}),
		Drive: func(r *sim.Run, s Scenario, _ *struct{}) {
			var do Do
			s.Play(r, func() (err error) {
				do, err = construct(s.Config.Limit)
				return err
			}, func(ctx context.Context, id int, fn func(context.Context) error) error {
				return do(ctx, s.Callers[id].Arg, fn)
			})
		},
	}
	suite.Main()
}

func (k Kata) generate(dice *rand.Rand) Scenario {
	s := callers.Of(Config{Limit: sim.Pick(dice, 1, 1, 1, 2, 2, 3), Ranked: len(k.Priorities) > 0}, callers.GenerateJobs(dice, 10*ms)...)
	if s.Config.Ranked {
		few := []int{sim.Pick(dice, k.Priorities...), sim.Pick(dice, k.Priorities...), sim.Pick(dice, k.Priorities...)}
		for i := range s.Callers {
			s.Callers[i].Arg = sim.Pick(dice, few...)
		}
	}
	if dice.IntN(2) == 0 {
		// Filling the queue afterwards shows a slot that was lost, or freed twice.
		s = s.And(at(150 * ms).Runs(10 * ms).Times(s.Config.Limit + 1)...)
		s.Callers = s.Callers[max(0, len(s.Callers)-8):]
	}
	return s
}
