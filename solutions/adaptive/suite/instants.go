package adaptive

import (
	"errors"
	"slices"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/pace"
)

// reading is an answer of Rate, which is asked after New and after each Do.
type reading struct {
	caller  int // its ID, or afterNew
	order   int // of asking
	askedAt time.Duration
	rate    pace.Rate
}

const afterNew = -1

// instant is the calls that returned together, and Rate once they all had.
// The first of a run has no calls, and Rate as New left it.
type instant struct {
	at       time.Duration
	labels   []string
	outcomes []outcome
	answers  []pace.Rate // of Rate, as each of the calls returned
	rate     pace.Rate   // the last answer, which alone is sure to reflect them all
	event    kit.Moment  // the return of the call after which rate was read
}

// instantsOf groups the calls by when they returned. It is nil unless each Do
// returned as its one fn did, without which Rate's answers cannot be placed.
func instantsOf(r kit.Callers, readings []kit.Entry[reading], throttled error) (instants []instant) {
	byID := make([]kit.Caller, len(r.All))
	for _, c := range r.All {
		if r.Hung || c.Callback != nil && (len(c.Runs) > 1 || !r.Tie(c.Callback.Ended.At, c.Returned.At)) {
			return nil
		}
		byID[c.ID] = c
	}
	slices.SortFunc(readings, func(a, b kit.Entry[reading]) int { return a.Value.order - b.Value.order })
	for i, entry := range readings {
		if i <= 1 || !r.Tie(readings[i-1].At, entry.At) {
			instants = append(instants, instant{at: entry.At})
		}
		now := &instants[len(instants)-1]
		if now.rate = entry.Value.rate; entry.Value.caller != afterNew {
			c := byID[entry.Value.caller]
			now.event, now.labels = c.Returned, append(now.labels, c.Label)
			now.outcomes = append(now.outcomes, outcomeOf(c.Callback, throttled))
			now.answers = append(now.answers, now.rate)
		}
	}
	return instants
}

func outcomeOf(fn *kit.Callback, throttled error) outcome {
	switch {
	case fn == nil:
		return outcome{kind: noOutcome}
	case fn.Err == nil:
		return outcome{kind: success}
	case errors.Is(fn.Err, throttled):
		return outcome{kind: throttle, started: fn.Started.At}
	}
	// An error that its own context's end brought about says nothing of the server.
	return outcome{kind: failure, optional: fn.Interrupted}
}
