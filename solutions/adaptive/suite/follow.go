package adaptive

import (
	"slices"
	"sort"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/pace"
)

// mismatch is an instant in which Rate was none of those wanted.
type mismatch struct {
	index  int
	seen   pace.Rate
	wanted []pace.Rate
}

// shift is an instant in which the rate may have moved.
type shift struct {
	at     time.Duration
	during bounds
	after  pace.Rate
}

// bounds is a range of rates.
type bounds struct{ lowest, highest pace.Rate }

func (b bounds) with(rate pace.Rate) bounds { return bounds{min(b.lowest, rate), max(b.highest, rate)} }

// follow checks Rate after each instant, and returns the first mismatch or else the shifts.
// The first instant is always a shift. Those that moved nothing are not, so that a long line is quick to judge.
func (m model) follow(instants []instant) (shifts []shift, wrong *mismatch) {
	states := []state{{rate: m.initial, halved: -time.Hour}}
	for i, now := range instants {
		still := bounds{states[0].rate, states[0].rate}
		settled, onceCounted := m.everyOrder(states, now)
		states = nil
		var wanted []pace.Rate
		for _, s := range settled {
			wanted = withRate(wanted, s.rate)
			seen := state{now.rate, s.streak, s.halved}
			if same(s.rate, now.rate) && !slices.Contains(states, seen) {
				states = append(states, seen)
			}
		}
		if states == nil {
			return nil, &mismatch{i, now.rate, wanted}
		}
		during := still.with(now.rate)
		for j, answer := range now.answers {
			possible := onceCounted[now.outcomes[j]]
			if !hasRate(possible, answer) {
				return nil, &mismatch{i, answer, possible}
			}
			if len(now.outcomes) > 1 { // the rate may have passed through values that nobody saw
				during = during.with(slices.Min(possible)).with(slices.Max(possible))
			}
		}
		if i == 0 || during != still {
			shifts = append(shifts, shift{now.at, during, now.rate})
		}
	}
	return shifts, nil
}

// everyOrder lists the states that the outcomes of one instant can lead to,
// and the rates that can be in force once each outcome has counted.
func (m model) everyOrder(states []state, now instant) (settled []state, onceCounted map[outcome][]pace.Rate) {
	// Equal outcomes are told apart only by number, so even thousands of them make few paths.
	const mostDistinct = 16 // more than any scenario can have
	type path struct {
		state
		counted [mostDistinct]int
	}
	var distinct []outcome
	var total [mostDistinct]int
	for _, o := range now.outcomes {
		if !slices.Contains(distinct, o) {
			distinct = append(distinct, o)
		}
		total[slices.Index(distinct, o)]++
	}
	onceCounted, visited := map[outcome][]pace.Rate{}, map[path]bool{}
	var visit func(path)
	visit = func(p path) {
		if visited[p] {
			return
		}
		if visited[p] = true; p.counted == total {
			settled = append(settled, p.state)
		}
		for i, o := range distinct {
			if p.counted[i] > 0 {
				onceCounted[o] = withRate(onceCounted[o], p.rate)
			}
			if longer := p; p.counted[i] < total[i] {
				longer.counted[i]++
				for _, longer.state = range m.after(p.state, o, now.at) {
					visit(longer)
				}
			}
		}
	}
	for _, s := range states {
		visit(path{state: s})
	}
	return settled, onceCounted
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

// inForce bounds the rates from just before one time to just after another.
func inForce(h *kit.History, shifts []shift, from, to time.Duration) bounds {
	first := sort.Search(len(shifts), func(i int) bool { return !h.Later(from, shifts[i].at) })
	before := shifts[max(first-1, 0)].after
	rates := bounds{before, before}
	for i := first; i < len(shifts) && !h.Later(shifts[i].at, to); i++ {
		rates = rates.with(shifts[i].during.lowest).with(shifts[i].during.highest)
	}
	return rates
}
