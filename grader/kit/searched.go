package kit

import (
	"math/rand/v2"
	"slices"
	"time"

	"example.com/inflight/grader/internal/child/search"
	"example.com/inflight/grader/internal/wire"
)

// pairDelay starts the second of two different scenarios while the first is under way.
const pairDelay = 7 * time.Millisecond

// searched is a suite as package search sees it.
type searched[C, A any] struct {
	Suite[C, A]
	rules []string
}

func newSearched[C, A any](suite Suite[C, A]) *searched[C, A] {
	rules := []string{wire.Isolated, wire.NoLeaks, wire.NoRaces, wire.Terminates}
	for _, c := range suite.Cases {
		rules = append(rules, c.Rule)
	}
	slices.Sort(rules)
	return &searched[C, A]{suite, slices.Compact(rules)}
}

func (s *searched[C, A]) Describe() wire.Hello {
	hello := wire.Hello{Rules: s.rules}
	for _, c := range s.Cases {
		purpose := wire.Purpose{For: c.Rule, Ties: c.Kind == Ties, Alone: s.alone(c), Large: c.Kind == Once}
		hello.Named = append(hello.Named, purpose)
	}
	for _, work := range s.work() {
		hello.Work = append(hello.Work, work.Did)
	}
	return hello
}

func (s *searched[C, A]) alone(c Case[C, A]) bool {
	_, listed := s.Alone[c.Rule]
	return listed || c.Rule == ruleBadArgs || c.Rule == rulePanic || c.Scenario.Stall > 0
}

func (s *searched[C, A]) generate(dice *rand.Rand) Scenario[C, A] {
	if s.Generate != nil {
		return s.Generate(dice)
	}
	unusual := func(c Case[C, A]) bool { return c.Kind == Once || s.alone(c) }
	return Pick(dice, slices.DeleteFunc(slices.Clone(s.Cases), unusual)...).Scenario
}

// lineup is the scenarios of one trial: one, or two that overlap.
type lineup[C, A any] struct {
	suite *searched[C, A]
	// written are the scenarios that are shrunk, and scenarios those that are played.
	written, scenarios []Scenario[C, A]
	delay              time.Duration // before the second starts
	teaching           bool
	traits             search.Traits
}

func (s *searched[C, A]) Scenario(id wire.Case) (search.Scenario, bool) {
	l := &lineup[C, A]{suite: s}
	switch {
	case id.Source == wire.Generated:
		l.written = append(l.written, s.generate(rand.New(rand.NewPCG(uint64(id.Index), 0))))
	case max(id.Index, id.Other) >= len(s.Cases):
		return nil, false
	case id.Source == wire.Teaching:
		i := slices.IndexFunc(s.Cases, func(c Case[C, A]) bool { return c.Kind == Teaching })
		l.written, l.teaching = append(l.written, s.Cases[max(0, i)].Scenario), true
	case id.Source == wire.Pair:
		l.written = append(l.written, s.Cases[id.Index].Scenario, s.Cases[id.Other].Scenario)
		if id.Other != id.Index {
			l.delay = pairDelay
		}
	default:
		c := s.Cases[id.Index]
		l.written = append(l.written, c.Scenario)
		l.traits = search.Traits{Large: c.Kind == Once, Stall: c.Scenario.Stall}
		if s.alone(c) {
			l.traits.Alone = c.Rule
		}
	}
	for _, n := range id.Shrinks {
		smaller := l.smaller()
		if n >= len(smaller) {
			return nil, false
		}
		l.written = smaller[n]
	}
	for _, scenario := range l.written {
		if s.MayWait {
			scenario = scenario.withLastCancels()
		}
		l.scenarios = append(l.scenarios, scenario)
		l.traits.Size += scenario.size()
		l.traits.Horizon = max(l.traits.Horizon, scenario.horizon()+l.delay)
	}
	// Once it has shrunk this far, it is cheap enough to run under other schedules.
	const small = 100
	l.traits.Large = l.traits.Large && l.traits.Size > small
	return l, true
}

func (l *lineup[C, A]) Traits() search.Traits { return l.traits }

func (l *lineup[C, A]) Smaller() int { return len(l.smaller()) }

func (l *lineup[C, A]) smaller() [][]Scenario[C, A] {
	var all [][]Scenario[C, A]
	for i, scenario := range l.written {
		for _, smaller := range scenario.smaller() {
			if l.suite.Allows == nil || l.suite.Allows(smaller) {
				scenarios := slices.Clone(l.written)
				scenarios[i] = smaller
				all = append(all, scenarios)
			}
		}
	}
	return all
}

func (l *lineup[C, A]) String() string { return l.describe(0) }

// describe shows the lineup from the side of its ith scenario.
func (l *lineup[C, A]) describe(i int) string {
	show := l.suite.Suite.Describe
	if show == nil {
		show = Scenario[C, A].String
	}
	text := show(l.scenarios[i])
	if len(l.scenarios) > 1 {
		text += "; and separately, at the same time: " + show(l.scenarios[1-i])
	}
	return text
}
