package search

import (
	"slices"

	"example.com/inflight/grader/internal/child/sched"
	"example.com/inflight/grader/internal/wire"
)

// explorer works outwards from a scenario's plain schedules, one deviation at a time.
type explorer struct {
	// run returns nil when the search is to stop.
	run func(wire.Schedule, wire.Strategy) *attempt
	// only, unless nil, limits the deviations to some sites.
	only func(wire.Site) bool

	singles []single
	paths   map[uint64]int
	lines   []wire.Site // where a goroutine could be pre-empted
}

// single is a run with one deviation, and the choices that it had afterwards.
type single struct {
	order wire.Order
	first sched.Decision
	later []sched.Decision
	// repeats counts the earlier runs in which each goroutine ran the same lines.
	repeats int
}

func (x *explorer) allows(d sched.Decision) bool { return x.only == nil || x.only(d.Site) }

// everySingle runs each schedule with one deviation from a plain order, and reports whether it got through them all.
func (x *explorer) everySingle() bool {
	for order := range wire.PlainOrders {
		if !x.singlesFrom(order) {
			return false
		}
	}
	return true
}

func (x *explorer) singlesFrom(order wire.Order) bool {
	plain := x.run(wire.Schedule{Order: order}, wire.Plain)
	if plain == nil {
		return false
	}
	if order == wire.TimersFirst && !plain.Timers {
		return true // it is the same as OldestFirst
	}
	if x.paths == nil {
		x.paths = map[uint64]int{}
	}
	x.paths[plain.Paths]++
	for i, d := range slices.Clone(plain.Decisions) {
		if d.Choice == wire.AtPoint && d.Nth == 1 && x.allows(d) && !slices.Contains(x.lines, d.Site) {
			x.lines = append(x.lines, d.Site)
		}
		for d.Pick = 1; d.Pick < d.Options && x.allows(d); d.Pick++ {
			a := x.run(wire.Schedule{Order: order, Deviations: []wire.Deviation{d.Deviation}}, wire.OneDeviation)
			if a == nil {
				return false
			}
			later := slices.Clone(a.Decisions[min(i+1, len(a.Decisions)):])
			x.singles = append(x.singles, single{order: order, first: d, later: later, repeats: x.paths[a.Paths]})
			x.paths[a.Paths]++
		}
	}
	return plain.Complete
}

// sameLine pre-empts every goroutine that comes to one line, for each line that several come to.
func (x *explorer) sameLine() bool {
	for _, site := range x.lines {
		for order := range wire.PlainOrders {
			always := []wire.Deviation{{Site: site, Nth: wire.Always, Pick: 1}}
			if x.run(wire.Schedule{Order: order, Deviations: always}, wire.SameLine) == nil {
				return false
			}
		}
	}
	return true
}

// pairs runs up to so many schedules with two deviations, the most promising first.
func (x *explorer) pairs(most int) bool {
	type pair struct {
		*single
		second *sched.Decision
	}
	const ranks = 64
	var ranked [ranks][]pair
	tried := map[[2]wire.Site]int{}
	for i := range x.singles {
		s := &x.singles[i]
		for j := range s.later {
			if second := &s.later[j]; x.allows(*second) {
				rank := s.unlikeliness(second)
				if rank < ranks/2 {
					sites := [2]wire.Site{s.first.Site, second.Site}
					rank += tried[sites]
					tried[sites]++
				}
				rank = min(rank, ranks-1)
				ranked[rank] = append(ranked[rank], pair{s, second})
			}
		}
	}
	for _, pairs := range ranked {
		for _, p := range pairs {
			second := p.second.Deviation
			for second.Pick = 1; second.Pick < p.second.Options; second.Pick++ {
				if most--; most < 0 {
					return true
				}
				schedule := wire.Schedule{Order: p.order, Deviations: []wire.Deviation{p.first.Deviation, second}}
				if x.run(schedule, wire.TwoDeviations) == nil {
					return false
				}
			}
		}
	}
	return true
}

// unlikeliness is low for a second deviation that can build on the first.
func (s *single) unlikeliness(second *sched.Decision) (rank int) {
	if second.Instant != s.first.Instant {
		return 32 // all had come to rest in between
	}
	if second.Site != s.first.Site {
		rank++
	}
	if !second.Overlaps {
		rank++
	}
	return rank + min(s.repeats, 2)
}
