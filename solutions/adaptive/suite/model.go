package adaptive

import (
	"math"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/pace"
)

// kind is how a call ended.
type kind uint8

const (
	noOutcome kind = iota // its fn never ran
	success
	throttle
	failure
)

// outcome is all that the brief's arithmetic needs to know of one call.
type outcome struct {
	kind     kind
	optional bool          // it may count as nothing
	started  time.Duration // of a throttled call
}

// state is one way for a right limiter to be.
type state struct {
	rate   pace.Rate
	streak int           // successes count up, failures down
	halved time.Duration // when it last did
}

// overlap is what a throttle does if its call started before the last halving.
type overlap uint8

const (
	mayHalve overlap = iota
	restartsStreaks
	doesNothing // which is wrong
)

// model is the brief's arithmetic. Its zero choices give the required rules.
type model struct {
	config
	history *kit.History
	overlap overlap
	// leavers is what a call whose fn never ran may count as. Anything but noOutcome is wrong.
	leavers kind
}

func same(a, b pace.Rate) bool { return math.Abs(float64(a-b)) <= 1e-9*float64(min(a, b)) }

// after lists the states that one outcome can lead to at a time.
func (m model) after(s state, o outcome, now time.Duration) []state {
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

func (m model) afterThrottle(s state, started, now time.Duration) []state {
	kept := state{rate: s.rate, halved: s.halved}
	halved := state{rate: max(s.rate/2, m.min), halved: now}
	switch {
	case m.history.Later(s.halved, started) && m.overlap == restartsStreaks:
		return []state{kept}
	case !m.history.Later(started, s.halved) && m.overlap == doesNothing:
		return []state{s, halved}
	case !m.history.Later(started, s.halved), same(s.rate, m.min): // at Min it need not count as a halving
		return []state{kept, halved}
	}
	return []state{halved}
}
