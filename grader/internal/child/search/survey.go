package search

import (
	"math/rand/v2"
	"slices"

	"example.com/inflight/grader/internal/child"
	"example.com/inflight/grader/internal/wire"
)

// The budgets of a survey, each of which Survey.Effort multiplies.
const (
	// tieRuns are shared among the tie scenarios, beyond their single deviations.
	// At least one in chanceShare is by chance.
	tieRuns, chanceShare = 2000, 6
	// Each other named scenario is run this often by chance.
	chanceRuns = 4
	// Generated scenarios are run once each, in batches.
	batches, batchSize = 10, 50
	// A unit that has spent this many steps stops short. Only slow code gets there.
	tieSteps, chanceSteps = 16 << 20, 2 << 20
	// Past this many in all, only the first run of each named scenario is made.
	processSteps = 96 << 20
)

// survey is the search of a whole suite. It works in units, so that a death costs only its own.
type survey struct {
	*runner
	wire.Survey
	named []wire.Purpose
	units []unit
	dice  *rand.Rand
	// brokenInPairs is kept apart, as the parent must learn whether these rules also break alone.
	brokenInPairs []string
	pairsRun      int
}

type unit struct {
	worker int
	work   func()
}

func newSurvey(r *runner, named []wire.Purpose, request wire.Survey) *survey {
	s := &survey{runner: r, Survey: request, named: named}
	r.wanted = func(rule string) bool {
		return !slices.Contains(s.Broken, rule) && !(s.inPair() && slices.Contains(s.brokenInPairs, rule))
	}
	r.found = func(finding wire.Finding) {
		child.Send(wire.Message{Finding: &finding})
		if s.inPair() {
			s.brokenInPairs = append(s.brokenInPairs, finding.Rule)
		} else {
			s.Broken = append(s.Broken, finding.Rule)
		}
	}
	s.plan()
	return s
}

func (s *survey) inPair() bool { return s.current != nil && s.current.Case.Source == wire.Pair }

// plan orders the units so that a rule's first finding is its simplest, and deals them out to the workers.
func (s *survey) plan() {
	var earlier, plain, only, pairs, ties, chance, large, wide []unit
	for _, e := range s.First {
		earlier = append(earlier, unit{0, func() { s.again(e) }})
	}
	var ordinary []int
	tied := 0
	for i, named := range s.named {
		first, search := s.onNamed(i, s.firstRun), s.onNamed(i, s.byChance)
		if named.Ties {
			search = s.onNamed(i, func(c wire.Case) { s.explore(c, tieRuns*s.Effort/tied) })
			tied++
		}
		switch scenario, _ := s.suite.Scenario(wire.Case{Index: i}); {
		case scenario.Traits().wide():
			wide = append(wide, unit{wire.Workers - 1, first})
			continue
		case named.Alone:
			// One worker takes all of these, since each may cost a process until its rule is known to be broken.
			if only = append(only, unit{0, first}); !named.Large {
				chance = append(chance, unit{0, search})
			}
			continue
		case named.Large:
			large = append(large, unit{1, first})
			continue
		case named.Ties:
			ties = append(ties, unit{(len(ties) + 1) % 2, search})
		default:
			chance = append(chance, unit{1, search})
		}
		plain, ordinary = append(plain, unit{0, first}), append(ordinary, i)
	}
	for n, i := range ordinary {
		pairs = append(pairs, unit{0, s.onPair(i, i)}, unit{0, s.onPair(i, ordinary[(n+1)%len(ordinary)])})
	}
	for n := range batches * s.Effort {
		chance = append(chance, unit{n % 2, func() { s.generate(batchSize) }})
	}
	plain = append(plain, unit{0, s.findStrays})
	if s.PairsFirst {
		s.units = slices.Concat(earlier, pairs, plain, only, ties, chance, large, wide)
	} else {
		s.units = slices.Concat(earlier, plain, only, pairs, ties, chance, large, wide)
	}
}

func (s *survey) work() {
	done := 0
	for n := s.From; n < len(s.units); n++ {
		if s.units[n].worker != s.Worker {
			continue
		}
		s.begin(wire.Begin{Unit: n})
		s.dice = rand.New(rand.NewPCG(s.Seed, uint64(n)))
		s.leaksKnown = slices.Contains(s.Broken, wire.NoLeaks)
		s.units[n].work()
		if done++; s.needsRestart() || s.over() || done == s.Units {
			s.exit(wire.Restart)
		}
	}
}

func (s *survey) over() bool {
	return slices.ContainsFunc(s.StopAt, func(rule string) bool { return slices.Contains(s.Broken, rule) })
}

func (s *survey) onNamed(i int, work func(wire.Case)) func() {
	return func() {
		if named := s.named[i]; !slices.Contains(s.Dead, i) && !(named.Alone && slices.Contains(s.Broken, named.For)) {
			work(wire.Case{Source: wire.Named, Index: i})
		}
	}
}

func (s *survey) onPair(i, other int) func() {
	return func() {
		const fewest = 4
		if s.pairsRun >= fewest && s.steps > processSteps*s.Effort {
			s.tally.Reduced = true
		} else if !slices.Contains(s.Dead, i) && !slices.Contains(s.Dead, other) && !s.SkipPairs {
			s.pairsRun++
			s.firstRun(wire.Case{Source: wire.Pair, Index: i, Other: other})
		}
	}
}

// firstRun also tells the parent whether the scenario came as far as testing its rule.
func (s *survey) firstRun(c wire.Case) {
	scenario, _ := s.suite.Scenario(c)
	s.tally.Scenarios++
	a := s.try(scenario, wire.Trial{Case: c}, wire.Plain)
	s.tally.First = &wire.FirstRun{Case: c, Busy: a.Busy, Engaged: a.Engaged, Showed: a.run.Showed()}
	if len(s.Broken)+len(s.brokenInPairs) > 0 {
		for _, fault := range a.run.Faults(func(string) bool { return true }) {
			s.tally.First.Broke = append(s.tally.First.Broke, fault.Rule)
		}
	}
}

// runs returns a way to try schedules on a case, until the unit has spent its steps or has nothing more to gain.
func (s *survey) runs(c wire.Case, steps int) func(wire.Schedule, wire.Strategy) *attempt {
	scenario, _ := s.suite.Scenario(c)
	only := scenario.Traits().Alone
	return func(schedule wire.Schedule, strategy wire.Strategy) *attempt {
		if s.tally.Steps > steps || s.steps > processSteps*s.Effort {
			s.tally.Reduced = true
		}
		if s.tally.Reduced || s.needsRestart() || s.over() || slices.Contains(s.Broken, only) {
			return nil
		}
		return s.try(scenario, wire.Trial{Case: c, Schedule: schedule}, strategy)
	}
}

func (s *survey) uses(strategy wire.Strategy) bool { return !slices.Contains(s.Without, strategy) }

// explore tries every single deviation, and then makes so many more runs: the best
// pairs, and some by chance. What a small scenario cannot use goes to generated ones.
func (s *survey) explore(c wire.Case, more int) {
	x := explorer{run: s.runs(c, tieSteps*s.Effort)}
	if s.uses(wire.OneDeviation) {
		s.tally.Exhausted = x.everySingle()
	}
	if s.uses(wire.SameLine) {
		x.sameLine()
	}
	if s.uses(wire.TwoDeviations) {
		x.pairs(more - more/chanceShare)
	}
	for range more / chanceShare {
		x.run(s.drawSchedule())
	}
	s.generate(more - more/chanceShare - s.tally.Runs[wire.TwoDeviations])
}

func (s *survey) byChance(c wire.Case) {
	run := s.runs(c, chanceSteps*s.Effort)
	run(wire.Schedule{Order: wire.NewestFirst}, wire.Plain)
	for range chanceRuns * s.Effort {
		run(s.drawSchedule())
	}
}

func (s *survey) generate(scenarios int) {
	const seeds = 1 << 27 // few enough for a short replay token
	steps := s.tally.Steps + max(scenarios, batchSize)*chanceSteps/batchSize
	for range scenarios {
		if s.runs(wire.Case{Source: wire.Generated, Index: s.dice.IntN(seeds)}, steps)(s.drawSchedule()) == nil {
			return
		}
		s.tally.Scenarios++
	}
}

func (s *survey) drawOrder() wire.Order {
	return wire.PlainOrders + wire.Order(s.dice.IntN(1<<19))
}

func (s *survey) drawSchedule() (wire.Schedule, wire.Strategy) {
	order, few, roll := s.drawOrder(), s.dice.IntN(2) == 0, s.dice.IntN(3)
	switch {
	case s.uses(wire.Priority) && (few || !s.uses(wire.Random)):
		return wire.Schedule{Order: order, Odds: 8 << roll, Most: 3}, wire.Priority
	case s.uses(wire.Random):
		return wire.Schedule{Order: order, Odds: 2 << roll, Most: 200}, wire.Random
	}
	return wire.Schedule{}, wire.Plain
}

// again tries what failed on an earlier version of the code. An edit may have moved the
// window, so if the scenario is small, each single deviation is tried too.
func (s *survey) again(e wire.Earlier) {
	scenario, ok := s.suite.Scenario(e.Trial.Case)
	if !ok || scenario.Traits().wide() || e.Checksum != 0 && e.Checksum != wire.Checksum(scenario.String()) {
		return
	}
	x := explorer{run: s.runs(e.Trial.Case, chanceSteps)}
	x.run(e.Trial.Schedule, wire.Plain)
	if !scenario.Traits().Large {
		x.singlesFrom(e.Trial.Schedule.Order)
	}
	s.tally.Reduced = false // this is extra to the search that the report describes
}
