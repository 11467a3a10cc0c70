package sim

import (
	"math/rand/v2"
	"slices"
	"time"

	"example.com/inflight/grader/internal/child/search"
	"example.com/inflight/grader/internal/wire"
)

// twinDelay starts the second of two different scenarios while the first is under way.
const twinDelay = 7 * time.Millisecond

// lineup is the scenarios of one trial: one, or two that overlap.
type lineup[S Scenario[S], O any] struct {
	suite     *Suite[S, O]
	scenarios []S
	delay     time.Duration // before the second starts
	also      []string
	teaching  bool
	traits    search.Traits
}

func (s searched[S, O]) Scenario(c wire.Case) (search.Scenario, bool) {
	l := &lineup[S, O]{suite: s.Suite}
	switch {
	case c.Source == wire.Teaching:
		l.scenarios, l.teaching = []S{s.Teaching}, true
	case c.Source == wire.Generated:
		l.scenarios = []S{s.Generate(rand.New(rand.NewPCG(uint64(c.Index), 0)))}
	case max(c.Index, c.Other) >= len(s.Named):
		return nil, false
	case c.Source == wire.Pair:
		l.scenarios = []S{s.Named[c.Index].Scenario, s.Named[c.Other].Scenario}
		if c.Other != c.Index {
			l.delay = twinDelay
		}
	default:
		named := s.Named[c.Index]
		l.scenarios, l.traits = []S{named.Scenario}, search.Traits{Large: named.Large, Stall: named.Stall}
		if named.Only {
			l.traits.Alone, l.also = named.For, named.Also
		}
	}
	for _, n := range c.Shrinks {
		smaller := l.smaller()
		if n >= len(smaller) {
			return nil, false
		}
		l.scenarios = smaller[n]
	}
	for _, scenario := range l.scenarios {
		l.traits.Size += scenario.Size()
		l.traits.Horizon = max(l.traits.Horizon, scenario.Horizon()+l.delay+2*l.traits.Stall)
	}
	l.traits.Large = l.traits.Large && l.traits.Size > 100
	return l, true
}

func (l *lineup[S, O]) Traits() search.Traits { return l.traits }

func (l *lineup[S, O]) Smaller() int { return len(l.smaller()) }

func (l *lineup[S, O]) smaller() [][]S {
	var all [][]S
	for i, scenario := range l.scenarios {
		for _, smaller := range scenario.Smaller() {
			scenarios := slices.Clone(l.scenarios)
			scenarios[i] = smaller
			all = append(all, scenarios)
		}
	}
	return all
}

func (l *lineup[S, O]) String() string { return l.describe(0) }

// describe words the lineup from the side of its ith scenario.
func (l *lineup[S, O]) describe(i int) string {
	text := l.scenarios[i].String()
	if len(l.scenarios) > 1 {
		text += "; and separately, at the same time: " + l.scenarios[1-i].String()
	}
	return text
}
