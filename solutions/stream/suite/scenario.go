package stream

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/tasks"
	"example.com/inflight/solutions/internal/words"
)

const ms = time.Millisecond

// A scenario is one call of Map, and one range over its result. Its actors are the items.
type (
	scenario = kit.Scenario[call, search]
	item     = kit.Actor[search]
)

// call is all of a scenario but the items.
type call struct {
	kit.Limit
	Cancel kit.Cancel
	// Endless follows the items with more than any right solution pulls before it stops.
	Endless bool
	// Closing is how long the source takes to return, once it has run out or is told to stop.
	Closing time.Duration
	// NilFirst makes the first item nil, and its result too.
	NilFirst bool

	// RangeAt is when the range begins, unless the result is Dropped unused.
	RangeAt time.Duration
	Dropped bool
	// Consuming is how long each yield takes.
	Consuming    time.Duration
	BreakAfter   appetite
	BreakOnError bool
}

// appetite is how many results the consumer wants. 0 is all.
type appetite int

func (n appetite) Simpler() (all []appetite) {
	for fewer := range n {
		all = append(all, fewer)
	}
	return all
}

// search is how long the source takes to find an item.
type search struct{ Delay time.Duration }

func (s search) Horizon(int) time.Duration { return s.Delay }

func (s search) String() string {
	if s.Delay == 0 {
		return ""
	}
	return "after the source blocks for " + kit.Clock(s.Delay)
}

// endlessItem ignores its context, so that no error of its own ends a range that should have stopped by itself.
var endlessItem = stubborn(10 * ms)

// window is the most items that may be pulled but undelivered.
func (c call) window() int { return 2*int(c.Limit) + 4 }

// overrun is how many pulls after a stop show that it was ignored. It is generous: a select between
// the next item and a closed channel tosses a coin for each item, and such a solution does stop.
func (c call) overrun() int { return c.window() + 40 }

func (c call) Horizon(int) time.Duration {
	return max(c.Closing, c.RangeAt, c.Consuming, endlessItem.Script.Takes)
}

func (c call) String() string {
	parts := []string{c.Limit.String()}
	add := func(applies bool, part string) {
		if applies {
			parts = append(parts, part)
		}
	}
	add(c.Endless, fmt.Sprintf("the source goes on with %d more items (%v)", 2*c.overrun(), endlessItem.Script))
	add(c.NilFirst, "the first item and its result are nil")
	add(c.Closing > 0, "the source takes "+kit.Clock(c.Closing)+" to return")
	add(c.Dropped, "never ranged over")
	add(c.RangeAt > 0 && !c.Dropped, "ranged over at "+kit.Clock(c.RangeAt))
	add(c.Consuming > 0, "each yield takes "+kit.Clock(c.Consuming))
	add(c.BreakAfter > 0, "break after "+words.Count(int(c.BreakAfter), "result"))
	add(c.BreakOnError, "break on an error")
	add(c.Cancel.Kind != kit.Never, c.Cancel.String())
	return strings.Join(parts, ", ")
}

// length is the number of items in the source.
func length(s scenario) int {
	if s.Config.Endless {
		return len(s.Actors) + 2*s.Config.overrun()
	}
	return len(s.Actors)
}

func itemOf(s scenario, i int) item {
	if i >= 0 && i < len(s.Actors) {
		return s.Actors[i]
	}
	return endlessItem
}

func slowSource(s scenario) bool {
	return s.Config.Closing > 0 || slices.ContainsFunc(s.Actors, func(it item) bool { return it.Action.Delay > 0 })
}

func generate(dice *rand.Rand) scenario {
	limit, cancel, items := tasks.Random[search](dice)
	c := call{Limit: limit, Cancel: cancel, BreakOnError: dice.IntN(2) == 0}
	if dice.IntN(3) == 0 {
		c.Closing = kit.Pick(dice, 0, 5*ms, 20*ms)
		for i := range items {
			items[i].Action.Delay = kit.Pick(dice, 0, 0, 10*ms, 25*ms)
		}
	}
	if dice.IntN(3) == 0 {
		c.Consuming = kit.Pick(dice, 5*ms, 10*ms, 40*ms)
	}
	if dice.IntN(4) == 0 {
		c.BreakAfter = appetite(1 + dice.IntN(len(items)))
	}
	return kit.Of(c, items...)
}
