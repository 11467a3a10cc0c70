package adaptive

import (
	"math"
	"slices"

	"example.com/inflight/solutions/internal/pace"
)

// kind is how a call ended.
type kind int

const (
	noOutcome kind = iota // its fn never ran
	success
	throttle
	failure
)

// outcome is all that the contract's arithmetic needs to know of one call.
type outcome struct {
	kind     kind
	optional bool // it may count as nothing
	// started is the era in which a throttled call began.
	started era
}

// era orders starts against halvings. The nth instant with a throttle is era 2n,
// and the time after it 2n+1, so calls that no halving can tell apart are equal.
type era int

// state is one way for a right limiter to be.
type state struct {
	rate   pace.Rate
	streak int // successes count up, failures down
	halved era
}

// overlap is what a throttle does if its call started before the last halving.
type overlap int

const (
	mayHalve overlap = iota
	restartsStreaks
	doesNothing // which is wrong
)

// model is the contract's arithmetic. Its zero choices give the required rules.
type model struct {
	config
	overlap overlap
	// leavers is what a call whose fn never ran may count as. Anything but noOutcome is wrong.
	leavers kind
}

func same(a, b pace.Rate) bool { return math.Abs(float64(a-b)) <= 1e-9*float64(min(a, b)) }

// after lists the states that one outcome can lead to, in the era now.
func (m model) after(s state, o outcome, now era) []state {
	if o.kind == noOutcome {
		o = outcome{kind: m.leavers, optional: true}
	}
	var next []state
	if o.optional {
		next = append(next, s)
	}
	switch o.kind {
	case success:
		if s.streak = max(s.streak, 0) + 1; s.streak == 10 {
			s.streak, s.rate = 0, min(s.rate*1.1, m.max)
		}
	case failure:
		if s.streak = min(s.streak, 0) - 1; s.streak == -3 {
			s.streak, s.rate = 0, max(s.rate*0.8, m.min)
		}
	case throttle:
		return m.afterThrottle(s, o.started, now)
	}
	return append(next, s)
}

func (m model) afterThrottle(s state, started, now era) []state {
	kept := state{rate: s.rate, halved: s.halved}
	halved := state{rate: max(s.rate/2, m.min), halved: now}
	switch {
	case started < s.halved && m.overlap == restartsStreaks:
		return []state{kept}
	case started <= s.halved && m.overlap == doesNothing:
		return []state{s, halved}
	case started <= s.halved, same(s.rate, m.min): // at Min it need not count as a halving
		return []state{kept, halved}
	}
	return []state{halved}
}

// settle lists the states that the outcomes of one instant can lead to, in any
// order, and bounds the rates on the way. It also lists the rates that can be in force once each outcome has counted.
func (m model) settle(states []state, outcomes []outcome, now era) (settled []state, passed bounds, since [][]pace.Rate) {
	type path struct {
		state
		counted uint64 // a bit for each outcome
	}
	passed = bounds{states[0].rate, states[0].rate}
	since = make([][]pace.Rate, len(outcomes))
	var paths []path
	for _, s := range states {
		paths = append(paths, path{state: s})
	}
	for range outcomes {
		var longer []path
		for _, p := range paths {
			var tried []outcome // equal outcomes are taken in one order only
			for i, o := range outcomes {
				if p.counted&(1<<i) != 0 || slices.Contains(tried, o) {
					continue
				}
				tried = append(tried, o)
				for _, s := range m.after(p.state, o, now) {
					if next := (path{s, p.counted | 1<<i}); !slices.Contains(longer, next) {
						longer, passed = append(longer, next), passed.with(bounds{s.rate, s.rate})
					}
				}
			}
		}
		paths = longer
		for i, o := range outcomes {
			for _, p := range paths {
				if p.counted&(1<<slices.Index(outcomes, o)) != 0 {
					since[i] = withRate(since[i], p.rate)
				}
			}
		}
	}
	for _, p := range paths {
		settled = append(settled, p.state)
	}
	return settled, passed, since
}

func hasRate(rates []pace.Rate, rate pace.Rate) bool {
	return slices.ContainsFunc(rates, func(other pace.Rate) bool { return same(other, rate) })
}

func withRate(rates []pace.Rate, rate pace.Rate) []pace.Rate {
	if hasRate(rates, rate) {
		return rates
	}
	return append(rates, rate)
}

// bounds is a range of rates.
type bounds struct{ lowest, highest pace.Rate }

func (b bounds) with(other bounds) bounds {
	return bounds{min(b.lowest, other.lowest), max(b.highest, other.highest)}
}

// mismatch is an instant in which Rate was none of those wanted.
type mismatch struct {
	index  int
	seen   pace.Rate
	wanted []pace.Rate
}

// follow checks Rate after each instant. It bounds the rates in force during
// each one before the first mismatch, if there is one.
func (m model) follow(instants []instant) (during []bounds, wrong *mismatch) {
	states := []state{{rate: m.initial}}
	for i, now := range instants {
		before := states[0].rate
		settled, passed, since := m.settle(states, now.outcomes, now.era)
		states = nil
		var wanted []pace.Rate
		for _, s := range settled {
			wanted = withRate(wanted, s.rate)
			if seen := (state{now.rate, s.streak, s.halved}); same(s.rate, now.rate) && !slices.Contains(states, seen) {
				states = append(states, seen)
			}
		}
		if states == nil {
			return during, &mismatch{i, now.rate, wanted}
		}
		for j, answer := range now.answers {
			if !hasRate(since[j], answer) {
				return during, &mismatch{i, answer, since[j]}
			}
		}
		if len(now.outcomes) == 1 {
			passed = bounds{min(before, now.rate), max(before, now.rate)}
		}
		during = append(during, passed)
	}
	return during, nil
}
