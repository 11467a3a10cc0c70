package stream

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/grader/timeline"
	"example.com/inflight/solutions/internal/fanout"
	"example.com/inflight/solutions/internal/simpler"
	"example.com/inflight/solutions/internal/words"
)

const ms = time.Millisecond

// scenario is one call of Map, and one range over its result.
type scenario struct {
	Limit  int
	Items  []item
	Cancel sim.Cancel
	// Endless follows Items with more than any right solution pulls before it stops.
	Endless bool
	// Closing is how long the source takes to return, once it has run out or is told to stop.
	Closing time.Duration
	// NilFirst makes the first item nil, and its result too.
	NilFirst bool

	// RangeAt is when the range begins, unless the result is Dropped unused.
	RangeAt time.Duration
	Dropped bool
	// Consuming is how long each yield takes.
	Consuming time.Duration
	// BreakAfter is how many results the consumer wants. 0 is all.
	BreakAfter   int
	BreakOnError bool
}

// item is what fn does with one item, and how long the source takes to find it.
type item struct {
	fanout.Task
	Delay time.Duration
}

// endlessItem ignores its context, so that no error of its own ends a range that should have stopped by itself.
var endlessItem = item{Task: fanout.Task{Takes: 10 * ms, OnCancel: sim.Ignore}}

// window is the most items that may be pulled but undelivered.
func (s scenario) window() int { return 2*s.Limit + 4 }

// overrun is how many pulls after a stop show that it was ignored. It is generous: a select between
// the next item and a closed channel tosses a coin for each item, and such a solution does stop.
func (s scenario) overrun() int { return s.window() + 40 }

// length is the number of items in the source.
func (s scenario) length() int {
	if s.Endless {
		return len(s.Items) + 2*s.overrun()
	}
	return len(s.Items)
}

func (s scenario) item(i int) item {
	if i >= 0 && i < len(s.Items) {
		return s.Items[i]
	}
	return endlessItem
}

func (s scenario) labels() []string {
	labels := make([]string, len(s.Items))
	for i := range labels {
		labels[i] = sim.Label(i)
	}
	return labels
}

func (s scenario) slowSource() bool {
	return s.Closing > 0 || slices.ContainsFunc(s.Items, func(it item) bool { return it.Delay > 0 })
}

func (s scenario) Size() int { return max(len(s.Items), s.Limit) }

func (s scenario) Horizon() time.Duration {
	longest := max(s.Closing, s.RangeAt, s.Consuming, endlessItem.Takes)
	for _, it := range s.Items {
		longest = max(longest, it.Takes+it.Cleanup, it.Delay)
	}
	return longest
}

func (s scenario) String() string {
	var items []string
	for _, it := range s.Items[:min(len(s.Items), 6)] {
		items = append(items, it.String())
	}
	if s.Endless {
		items = append(items, endlessItem.String())
	}
	if s.length() > len(items) {
		items = append(items, "…")
	}
	input := fmt.Sprintf("%s (%s)", words.Count(s.length(), "item"), strings.Join(items, ", "))
	if s.length() == 0 {
		input = "no items"
	}
	parts := []string{fmt.Sprint("limit ", s.Limit), input}
	add := func(applies bool, part string) {
		if applies {
			parts = append(parts, part)
		}
	}
	add(s.NilFirst, "the first item and its result are nil")
	add(s.Closing > 0, "the source takes "+timeline.Clock(s.Closing)+" to return")
	add(s.Dropped, "never ranged over")
	add(s.RangeAt > 0 && !s.Dropped, "ranged over at "+timeline.Clock(s.RangeAt))
	add(s.Consuming > 0, "each yield takes "+timeline.Clock(s.Consuming))
	add(s.BreakAfter > 0, "break after "+words.Count(s.BreakAfter, "result"))
	add(s.BreakOnError, "break on an error")
	add(s.Cancel.Kind != sim.Never, s.Cancel.String())
	return strings.Join(parts, ", ")
}

func (it item) String() string {
	if it.Delay > 0 {
		return it.Task.String() + " after the source blocks for " + timeline.Clock(it.Delay)
	}
	return it.Task.String()
}

func (s scenario) Smaller() []scenario {
	var all []scenario
	add := func(applies bool, change func(*scenario)) {
		if applies {
			smaller := s
			change(&smaller)
			all = append(all, smaller)
		}
	}
	add(s.Endless, func(s *scenario) { s.Endless = false })
	add(s.Cancel.Kind != sim.Never, func(s *scenario) { s.Cancel = sim.Cancel{} })
	add(s.BreakAfter > 0, func(s *scenario) { s.BreakAfter = 0 })
	add(s.BreakOnError, func(s *scenario) { s.BreakOnError = false })
	add(s.Closing > 0, func(s *scenario) { s.Closing = 0 })
	add(s.Consuming > 0, func(s *scenario) { s.Consuming = 0 })
	for _, items := range sim.Fewer(s.Items) {
		add(true, func(s *scenario) { s.Items = items })
	}
	for _, limit := range sim.Lower(s.Limit) {
		add(true, func(s *scenario) { s.Limit = limit })
	}
	for _, n := range sim.Lower(s.BreakAfter) {
		add(true, func(s *scenario) { s.BreakAfter = n })
	}
	for _, items := range sim.Simpler(s.Items, item.simpler) {
		add(true, func(s *scenario) { s.Items = items })
	}
	add(s.NilFirst, func(s *scenario) { s.NilFirst = false })
	for _, cancel := range simpler.Cancels(s.Cancel, 0) {
		add(true, func(s *scenario) { s.Cancel = cancel })
	}
	for _, takes := range simpler.Durations(s.Closing) {
		add(true, func(s *scenario) { s.Closing = takes })
	}
	for _, takes := range simpler.Durations(s.Consuming) {
		add(true, func(s *scenario) { s.Consuming = takes })
	}
	return all
}

func (it item) simpler() []item {
	var all []item
	if it.Delay > 0 {
		all = append(all, item{Task: it.Task})
	}
	for _, task := range it.Simpler() {
		all = append(all, item{Task: task, Delay: it.Delay})
	}
	for _, delay := range simpler.Durations(it.Delay) {
		all = append(all, item{Task: it.Task, Delay: delay})
	}
	return all
}

func generate(dice *rand.Rand) scenario {
	call := fanout.Generate(dice)
	s := scenario{Limit: call.Limit, Items: items(call.Tasks...), Cancel: call.Cancel, BreakOnError: dice.IntN(2) == 0}
	if dice.IntN(3) == 0 {
		s.Closing = sim.Pick(dice, 0, 5*ms, 20*ms)
		for i := range s.Items {
			s.Items[i].Delay = sim.Pick(dice, 0, 0, 10*ms, 25*ms)
		}
	}
	if dice.IntN(3) == 0 {
		s.Consuming = sim.Pick(dice, 5*ms, 10*ms, 40*ms)
	}
	if dice.IntN(4) == 0 {
		s.BreakAfter = 1 + dice.IntN(len(s.Items))
	}
	return s
}

// items makes items that the source has ready at once.
func items(tasks ...fanout.Task) []item {
	all := make([]item, len(tasks))
	for i, task := range tasks {
		all[i].Task = task
	}
	return all
}
