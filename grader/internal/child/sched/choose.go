package sched

import "example.com/inflight/grader/internal/wire"

// Decision is a choice that a run had, and what its schedule picked. A Pick of 0 is no deviation.
type Decision struct {
	wire.Deviation
	Options   int
	Goroutine int
	Instant   int64
	// Overlaps is set if another goroutine was pre-empted at the time.
	Overlaps bool
}

var (
	decisions  [2048]Decision
	timesAsked []int // by site
)

type choices struct {
	decided  int
	deviated int // at random
	dice     uint64
}

//go:norace
func (c *choices) reset(order wire.Order) {
	c.dice = uint64(order) << 32
	for i := range timesAsked {
		timesAsked[i] = 0
	}
}

//go:norace
func (c *choices) roll(sides int) int {
	c.dice++
	return int(mix(c.dice) % uint64(sides))
}

// decide asks the schedule which of the options to take.
//
//go:norace
func decide(g *goroutine, site wire.Site, options int) (pick int) {
	c, schedule := &run.choices, &run.Schedule
	asked := &timesAsked[(site.Point+1)*int(wire.Choices)+int(site.Choice)]
	nth := *asked
	*asked++
	for i := range schedule.Deviations {
		if d := &schedule.Deviations[i]; d.Site == site && (d.Nth == nth || d.Nth == wire.Always) {
			pick = min(d.Pick, options-1)
		}
	}
	if c.deviated < schedule.Most && c.roll(max(schedule.Odds, 1)) == 0 {
		c.deviated++
		pick = 1 + c.roll(options-1)
	}
	if c.decided < len(decisions) {
		decisions[c.decided] = Decision{
			Deviation: wire.Deviation{Site: site, Nth: nth, Pick: pick},
			Options:   options, Goroutine: g.ID, Instant: rt.Now(), Overlaps: run.held > 0,
		}
		c.decided++
	}
	return pick
}

// offerPause leaves out the choices that cannot matter: with nobody else to run, or with nothing done since the last.
//
//go:norace
func offerPause(g *goroutine, point int) {
	if run.Stall == 0 && (run.candidates == 0 || g.Unmarked) {
		return
	}
	options := 2
	if run.Stall == 0 {
		options = pauseOptions()
	}
	pick := decide(g, wire.Site{Point: point, Choice: wire.AtPoint}, options)
	if pick == 0 {
		return
	}
	if run.Traced {
		journal.add(g, wire.Paused, 0)
	}
	if run.Stall > 0 {
		nap(run.Stall)
	} else {
		preempt(g, pick)
	}
}

// A goroutine's first few selects follow a plain order. The rest are random, so that every ready case wins in the end.
const plainSelects = 4

//go:norace
func chooseCase(g *goroutine, ready int) int {
	order, pick := run.Schedule.Order, 0
	switch g.Selects++; {
	case order >= wire.PlainOrders || g.Selects > plainSelects:
		pick = int(mix(uint64(order)<<40^uint64(g.ID)<<24^uint64(g.Selects)) % uint64(ready))
	case order == wire.NewestFirst:
		pick = ready - 1
	}
	pick = (pick + decide(g, wire.Site{Point: g.Point, Choice: wire.SelectCase}, ready)) % ready
	if run.Traced {
		journal.add(g, wire.Chose, ready)
	}
	return pick
}

//go:norace
func armed(alreadyDue bool) uint32 {
	if alreadyDue {
		run.zeroTimers++
	}
	run.timers++
	if order := run.Schedule.Order; order >= wire.PlainOrders {
		// An odd multiplier gives each timer a rank of its own.
		return run.timers * uint32(mix(uint64(order))|1)
	}
	return run.timers
}
