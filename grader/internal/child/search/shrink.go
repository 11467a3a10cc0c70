package search

import (
	"slices"

	"example.com/inflight/grader/internal/child"
	"example.com/inflight/grader/internal/wire"
)

// shrinker looks for the fewest deviations and the smallest scenario that fail in the same way.
type shrinker struct {
	*runner
	wire.Shrink
	improved bool
}

func shrink(r *runner, request wire.Shrink) {
	s := &shrinker{runner: r, Shrink: request}
	r.wanted = func(rule string) bool { return rule == s.Rule && !s.improved }
	r.found = func(finding wire.Finding) {
		if finding.Cause == s.Cause {
			child.Send(wire.Message{Finding: &finding})
			s.Best, s.improved = *finding.Trial, true
		}
	}
	for s.improve() {
		if s.From, s.improved = 0, false; s.needsRestart() {
			s.exit(wire.Restart)
		}
	}
}

// improve takes the first simplification that still fails.
func (s *shrinker) improve() bool {
	for n, simplify := range s.simplifications() {
		if n < s.From || s.steps > s.Steps {
			continue
		}
		s.begin(wire.Begin{Unit: n})
		if simplify(); s.improved {
			return true
		}
		if s.needsRestart() {
			s.exit(wire.Restart)
		}
	}
	return false
}

func (s *shrinker) simplifications() (all []func()) {
	const mostSmaller, mostPairs = 200, 1500
	c, schedule := s.Best.Case, s.Best.Schedule
	scenario, ok := s.suite.Scenario(c)
	if !ok {
		return nil
	}
	deviations := len(schedule.Deviations)
	random := schedule.Order >= wire.PlainOrders || schedule.Most > 0
	with := func(other wire.Schedule) { all = append(all, func() { s.explorer(c).run(other, wire.Plain) }) }

	for order := range wire.PlainOrders {
		if deviations > 0 || random || order < schedule.Order {
			with(wire.Schedule{Order: order})
		}
	}
	// With many deviations, it is quicker to look for the one that matters than to drop the others.
	if deviations > 2 && !scenario.Traits().Large {
		all = append(all, func() { s.explorer(c, schedule.Deviations...).everySingle() })
	}
	for drop := deviations / 2; drop > 0; drop /= 2 {
		for from := 0; from < deviations; from += drop {
			fewer := schedule
			fewer.Deviations = slices.Delete(slices.Clone(schedule.Deviations), from, min(from+drop, deviations))
			with(fewer)
		}
	}
	if deviations == 1 && random {
		with(wire.Schedule{Order: schedule.Order})
	}
	for n := range min(scenario.Smaller(), mostSmaller) {
		all = append(all, func() { s.carryOver(c.Shrunk(n), scenario.Traits().Large) })
	}
	if !scenario.Traits().Large && (deviations > 1 || deviations == 1 && random) {
		all = append(all, func() {
			if x := s.explorer(c); x.everySingle() && (deviations > 2 || deviations == 2 && random) {
				x.pairs(mostPairs)
			}
		})
	}
	return all
}

// carryOver tries a smaller scenario with the best schedule, and then with deviations at the same places.
func (s *shrinker) carryOver(c wire.Case, large bool) {
	const mostPairs = 30
	schedule := s.Best.Schedule
	x := s.explorer(c, schedule.Deviations...)
	if x.run(schedule, wire.Plain); large {
		return
	}
	for order := range wire.PlainOrders {
		if len(schedule.Deviations) > 0 {
			x.singlesFrom(order)
		} else if order != schedule.Order {
			x.run(wire.Schedule{Order: order}, wire.Plain)
		}
	}
	if len(schedule.Deviations) > 1 {
		x.pairs(mostPairs)
	}
}

// explorer stops at the first failure. Given deviations, it makes others only at their sites.
func (s *shrinker) explorer(c wire.Case, like ...wire.Deviation) *explorer {
	scenario, _ := s.suite.Scenario(c)
	x := &explorer{run: func(schedule wire.Schedule, strategy wire.Strategy) *attempt {
		if s.improved || s.steps > s.Steps || s.needsRestart() {
			return nil
		}
		return s.try(scenario, wire.Trial{Case: c, Schedule: schedule, Twice: s.Best.Twice}, strategy)
	}}
	if len(like) > 0 {
		x.only = func(site wire.Site) bool {
			return slices.ContainsFunc(like, func(d wire.Deviation) bool { return d.Site == site })
		}
	}
	return x
}
