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
	usual   map[wire.Site]bool // where the plain runs had a choice
	lines   []wire.Site        // where a goroutine could be pre-empted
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
		x.paths, x.usual = map[uint64]int{}, map[wire.Site]bool{}
	}
	x.paths[plain.Paths]++
	for i, d := range slices.Clone(plain.Decisions) {
		x.usual[d.Site] = true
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
			always := []wire.Deviation{{Site: site, Nth: wire.Always, Pick: wire.LongPause}}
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
		second wire.Deviation
	}
	const ranks = 64
	var ranked [ranks][]pair
	// Each pair of sites is tried once before any is tried again.
	tried := map[[2]wire.Deviation]int{}
	for i := range x.singles {
		s := &x.singles[i]
		for _, second := range s.later {
			for second.Pick = 1; second.Pick < second.Options && x.allows(second); second.Pick++ {
				rank := ranks - 1 // if all had come to rest in between
				if second.Instant == s.first.Instant {
					sites := [2]wire.Deviation{
						{Site: s.first.Site, Pick: s.first.Pick}, {Site: second.Site, Pick: second.Pick},
					}
					rank = min(x.unlikeliness(s, second)+tried[sites], ranks-2)
					tried[sites]++
				}
				if len(ranked[rank]) < most {
					ranked[rank] = append(ranked[rank], pair{s, second.Deviation})
				}
			}
		}
	}
	best := slices.Concat(ranked[:]...)
	for _, p := range best[:min(len(best), most)] {
		both := []wire.Deviation{p.first.Deviation, p.second}
		if x.run(wire.Schedule{Order: p.order, Deviations: both}, wire.TwoDeviations) == nil {
			return false
		}
	}
	return true
}

// unlikeliness is low for a second deviation that can build on the first.
func (x *explorer) unlikeliness(s *single, second sched.Decision) (rank int) {
	if !x.usual[second.Site] && second.Choice != wire.OnWaking && !isBrief(second) {
		return 0 // the first has opened a path that no single deviation can disturb
	}
	for _, against := range [...]bool{
		second.Site != s.first.Site, !second.Overlaps, s.repeats > 0, s.repeats > 1,
		isBrief(s.first), isBrief(second), isBrief(second), // a brief second seldom adds to a long one
	} {
		if against {
			rank++
		}
	}
	return rank
}

func isBrief(d sched.Decision) bool { return d.Choice != wire.SelectCase && d.Pick == wire.BriefPause }
