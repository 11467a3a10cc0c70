package adaptive

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/grader/timeline"
	"example.com/inflight/solutions/internal/callers"
	"example.com/inflight/solutions/internal/pace"
)

// run is a trace, read against the rates that were in force.
type run struct {
	pace.Run
	blocked  *sim.Violation            // a call of Rate that took time
	steering map[string]*sim.Violation // by the rule that a wrong Rate breaks
}

// instant is the calls that returned together, and Rate once they all had.
// The first of a run has no calls, and Rate as New left it.
type instant struct {
	at       time.Duration
	era      era
	labels   []string
	outcomes []outcome
	answers  []pace.Rate // of Rate, as each of the calls returned
	rate     pace.Rate
	event    sim.Moment // the return of the call after which rate was read
}

var read = sim.ReadOnce(readRun)

func readRun(t trace) *run {
	r, calls := &run{}, callers.Doing(t.History, t.Scenario.Callers)
	readings := t.Seen.readings.All()
	var instants []instant
	if r.blocked = rateBlocked(t.History, readings); r.blocked == nil && orderly(calls) {
		instants = gather(calls, readings, t.Seen.throttled)
	}
	required := model{config: t.Scenario.Config}
	during, wrong := required.follow(instants)
	r.steering = judgeSteering(required, instants, wrong)
	if t.Seen.throttled == nil {
		r.steering = map[string]*sim.Violation{"decrease": {Message: "ErrThrottled is nil, so no error can match it", Hint: "Keep the stub's declaration."}}
	}
	shifts := shiftsOf(instants, during)
	r.Run = pace.Read(calls, pace.Limits{Starts: 1, Window: func(from, to time.Duration) (_, _ time.Duration) {
		if wrong != nil || instants == nil {
			return 0, 2 * t.Scenario.Config.min.Gap() // the rate is unknown, and another rule says why
		}
		rates := inForce(t.History, shifts, from, to)
		return rates.highest.Gap(), rates.lowest.Gap()
	}})
	return r
}

func rateBlocked(h *sim.History, readings []sim.Entry[reading]) *sim.Violation {
	for _, entry := range readings {
		if from := entry.Value.askedAt; h.Later(entry.At, from) {
			return &sim.Violation{
				Message: fmt.Sprintf("Rate was called at %s, and did not return until %s", timeline.Clock(from), timeline.Clock(entry.At)),
				Hint:    "What does Rate wait for, and who holds that while time passes?",
				From:    from, To: entry.At, Event: entry.Moment,
			}
		}
	}
	return nil
}

// orderly reports whether each Do returned as its one fn did, without which Rate's answers cannot be placed.
func orderly(calls callers.Run) bool {
	return !calls.Hung && !slices.ContainsFunc(calls.Visits, func(v callers.Visit) bool {
		return v.Work != nil && (len(v.Runs) > 1 || !calls.Tie(v.Work.Ended.At, v.Returned.At))
	})
}

// gather groups the calls by when they returned. Only an instant's last reading is sure to reflect them all.
func gather(calls callers.Run, readings []sim.Entry[reading], throttled error) []instant {
	slices.SortFunc(readings, func(a, b sim.Entry[reading]) int { return a.Value.order - b.Value.order })
	byID := map[int]*callers.Visit{}
	for i, v := range calls.Visits {
		byID[v.ID] = &calls.Visits[i]
	}
	var instants []instant
	var throttledAt []time.Duration
	for i, entry := range readings {
		if i <= 1 || !calls.Tie(readings[i-1].At, entry.At) {
			instants = append(instants, instant{at: entry.At})
		}
		now := &instants[len(instants)-1]
		now.rate = entry.Value.rate
		if entry.Value.caller == afterNew {
			continue
		}
		v := byID[entry.Value.caller]
		now.event = v.Returned
		o := outcomeOf(v.Work, throttled)
		if o.kind == throttle {
			if now.era == 0 {
				throttledAt = append(throttledAt, now.at)
				now.era = era(2 * len(throttledAt))
			}
			o.started = eraOf(calls.History, throttledAt, v.Work.Started.At)
		}
		now.labels, now.outcomes = append(now.labels, v.Label), append(now.outcomes, o)
		now.answers = append(now.answers, now.rate)
	}
	return instants
}

func outcomeOf(w *sim.Work, throttled error) outcome {
	switch {
	case w == nil:
		return outcome{kind: noOutcome}
	case w.Err == nil:
		return outcome{kind: success}
	case errors.Is(w.Err, throttled):
		return outcome{kind: throttle}
	}
	// An error that its own context's end brought about says nothing of the server.
	return outcome{kind: failure, optional: w.Interrupted}
}

func eraOf(h *sim.History, throttledAt []time.Duration, at time.Duration) era {
	for i, other := range slices.Backward(throttledAt) {
		if h.Tie(at, other) {
			return era(2 * (i + 1))
		} else if at > other {
			return era(2*(i+1) + 1)
		}
	}
	return 1
}

// shift is an instant in which the rate may have moved.
type shift struct {
	at     time.Duration
	during bounds
	after  pace.Rate
}

// shiftsOf keeps the first instant and those that may have moved the rate, so that a long line is quick to judge.
func shiftsOf(instants []instant, during []bounds) []shift {
	var shifts []shift
	for i, rates := range during {
		if i == 0 || rates != (bounds{instants[i-1].rate, instants[i-1].rate}) {
			shifts = append(shifts, shift{instants[i].at, rates, instants[i].rate})
		}
	}
	return shifts
}

// inForce bounds the rates from just before one time to just after another.
func inForce(h *sim.History, shifts []shift, from, to time.Duration) bounds {
	first, _ := slices.BinarySearchFunc(shifts, from-h.Slack, func(s shift, at time.Duration) int {
		return cmp.Compare(s.at, at)
	})
	before := shifts[max(first-1, 0)].after
	rates := bounds{before, before}
	for i := first; i < len(shifts) && !h.Later(shifts[i].at, to); i++ {
		rates = rates.with(shifts[i].during)
	}
	return rates
}
