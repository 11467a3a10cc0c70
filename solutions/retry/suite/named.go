package retry

import (
	"math"
	"math/rand/v2"
	"time"

	"example.com/inflight/grader/sim"
)

var (
	failure = attempt{}
	success = attempt{Outcome: succeeds}
)

func after(delay time.Duration) attempt { return attempt{Outcome: asksToWait, Delay: delay} }

func policy(attempts int, base, most time.Duration, script ...attempt) scenario {
	return scenario{Attempts: attempts, Base: base, Max: most, Script: script}
}

// usual is a scenario in which the policy's numbers are of no interest.
func usual(attempts int, script ...attempt) scenario {
	return policy(attempts, 100*ms, 5*time.Second, script...)
}

func (s scenario) with(j jitter) scenario {
	s.Jitter = j
	return s
}

func (s scenario) cancelled(kind sim.CancelKind, at time.Duration) scenario {
	s.Cancel = sim.Cancel{Kind: kind, At: at}
	return s
}

func (s scenario) aheadOf(deadline time.Duration) scenario {
	s.Deadline = deadline
	return s
}

// unslept checks waits through Jitter's argument. The cancellation frees a solution that sits one out.
func (s scenario) unslept() scenario { return s.with(flattens).cancelled(sim.Plain, time.Minute) }

var teaching = policy(5, 100*ms, 500*ms,
	attempt{Takes: 30 * ms}, attempt{Takes: 30 * ms}, attempt{Outcome: asksToWait, Delay: 150 * ms, Takes: 30 * ms},
	attempt{Takes: 30 * ms}, attempt{Outcome: succeeds, Takes: 30 * ms})

var scenarios = []sim.Named[scenario]{
	{For: "success", Scenario: usual(3, attempt{Outcome: succeeds, Takes: 10 * ms})},
	{For: "success", Scenario: policy(1, 1, 1, success)},
	{For: "success", Scenario: usual(3, failure, attempt{Outcome: succeeds, NilValue: true})},
	{For: "success", Scenario: usual(2, failure, success)},
	{For: "attempts", Scenario: usual(1)},
	{For: "attempts", Scenario: usual(3)},
	{For: "attempts", Scenario: usual(2, after(time.Second), after(time.Second))},
	{For: "attempts", Scenario: usual(5, attempt{Outcome: failsCanceled}, attempt{Outcome: failsTimedOut, Wrapping: wrapped}, success)},

	{For: "backoff", Scenario: policy(7, 100*ms, time.Second)},
	{For: "backoff", Scenario: usual(3, attempt{Takes: 30 * ms}, attempt{Takes: 2 * day})},
	{For: "backoff", Scenario: policy(3, 100*ms, 100*ms)},
	{For: "backoff", Scenario: policy(6, 137*time.Microsecond, 2193*time.Microsecond)},
	{For: "backoff", Scenario: policy(4, 100*ms, math.MaxInt64)},
	{For: "backoff", Large: true, Scenario: policy(100, time.Second, time.Minute)},
	{For: "backoff", Large: true, Scenario: policy(100, 1, time.Second)},
	// This Base overflows to small positive waits, which a check of the sign misses.
	{For: "backoff", Large: true, Scenario: policy(70, 1<<30+1, time.Minute)},
	{For: "backoff", Large: true, Scenario: policy(12, day, 300*day)},
	{For: "backoff", Large: true, Scenario: policy(1100, ms, 4*ms)},
	{For: "backoff", Large: true, Scenario: policy(100, time.Second, math.MaxInt64).unslept()},
	{For: "backoff", Large: true, Scenario: policy(70, 3, math.MaxInt64-day).unslept()},
	{For: "backoff", Large: true, Scenario: policy(4, 200*year, 250*year).unslept()},
	{For: "attempts", Large: true, Scenario: usual(10_000, failure, success)},

	{For: "jitter", Scenario: usual(4).with(halves)},
	{For: "jitter", Scenario: policy(5, 100*ms, 300*ms).with(triples)},
	{For: "jitter", Scenario: policy(5, 100*ms, 200*ms).with(varies)},
	{For: "jitter", Scenario: usual(3).with(zeroes)},
	{For: "jitter", Scenario: usual(3).with(negates)},

	{For: "retry-after", Scenario: usual(3, after(30*ms), success)},
	{For: "retry-after", Scenario: usual(3, after(300*day), success)},
	{For: "retry-after", Scenario: usual(4, after(137*time.Microsecond), after(time.Hour+1337*time.Microsecond), success)},
	{For: "retry-after", Scenario: usual(5, failure, after(70*ms))},
	{For: "retry-after", Scenario: usual(4, after(0), after(-time.Second))},
	{For: "retry-after", Scenario: usual(4, attempt{Outcome: asksToWait, Delay: 70 * ms, Wrapping: wrapped, Takes: 30 * ms},
		attempt{Outcome: asksToWait, Delay: 1370 * ms, Wrapping: joined})},
	{For: "retry-after", Scenario: usual(4, after(70*ms)).with(halves)},

	{For: "permanent", Scenario: usual(3, attempt{Outcome: failsForGood})},
	{For: "permanent", Scenario: usual(4, failure, attempt{Outcome: failsForGood, Wrapping: wrapped})},
	{For: "permanent", Scenario: usual(3, attempt{Outcome: failsInSameWords}, success)},
	{For: "permanent", Scenario: usual(3, attempt{Outcome: failsForGoodAndAsks, Delay: time.Second})},

	{For: "cancel", Scenario: usual(3, success).cancelled(sim.Before, 0)},
	{For: "cancel", Scenario: usual(1, success).cancelled(sim.Deadline, 0)},
	{For: "cancel", Scenario: usual(3).cancelled(sim.Plain, 50*ms)},
	{For: "cancel", Scenario: policy(3, 100*time.Microsecond, ms).cancelled(sim.Plain, 20*time.Microsecond)},
	{For: "cancel", Scenario: usual(3, after(time.Hour)).cancelled(sim.WithCause, 500*ms)},
	{For: "cancel", Scenario: usual(4).with(triples).cancelled(sim.Plain, 500*ms)},
	{For: "cancel", Scenario: usual(4).cancelled(sim.Deadline, 150*ms)},
	{For: "cancel", Scenario: usual(3, failure, success).with(halves).cancelled(sim.Deadline, 60*ms)},
	{For: "cancel", Scenario: usual(3, after(10*ms), success).cancelled(sim.Deadline, 50*ms)},
	{For: "cancel", Scenario: usual(3, failure, success).cancelled(sim.Deadline, 100*ms+20*time.Microsecond)},
	{For: "cancel", Scenario: usual(3).cancelled(sim.Plain, 50*ms).aheadOf(80 * ms)},
	{For: "cancel", Scenario: usual(3).cancelled(sim.AheadOfDeadline, 50*ms)},
	{For: "cancel", Scenario: usual(3, attempt{Takes: 80 * ms}).cancelled(sim.Plain, 50*ms)},
	{For: "cancel", Scenario: usual(3, attempt{Takes: 80 * ms, OnCancel: sim.Ignore}).cancelled(sim.Deadline, 50*ms)},
	{For: "cancel", Ties: true, Scenario: usual(3).cancelled(sim.Plain, 100*ms)},
	{For: "cancel", Ties: true, Scenario: usual(3, attempt{Takes: 50 * ms, OnCancel: sim.Ignore}).with(zeroes).
		cancelled(sim.Plain, 50*ms)},
	// With no wait to speak of, a select finds its timer and the context both ready.
	{For: "cancel", Ties: true, Scenario: usual(3, attempt{Outcome: asksToWait, CancelsCaller: true})},
	{For: "cancel", Ties: true, Scenario: usual(3, attempt{CancelsCaller: true}).with(negates)},
	{For: "success", Scenario: usual(3, attempt{Outcome: succeeds, Takes: time.Hour, OnCancel: sim.Ignore}).cancelled(sim.Plain, 50*ms)},
	{For: "success", Scenario: usual(3, attempt{Takes: 80 * ms, OnCancel: sim.ReturnNil}).cancelled(sim.Plain, 50*ms)},
	{For: "success", Ties: true, Scenario: usual(3, failure, attempt{Outcome: succeeds, CancelsCaller: true})},

	{For: "bad-args", Only: true, Scenario: usual(0)},
	{For: "bad-args", Only: true, Scenario: usual(-1)},
	{For: "bad-args", Only: true, Scenario: policy(2, 0, time.Second)},
	{For: "bad-args", Only: true, Scenario: policy(1, -ms, time.Second, success)},
	{For: "bad-args", Only: true, Scenario: policy(2, 100*ms, 50*ms)},
	{For: "bad-args", Only: true, Scenario: policy(2, 2, 1)},
	{For: "bad-args", Only: true, Scenario: policy(2, 100*ms, 0)},
	{For: "bad-args", Only: true, Scenario: policy(2, 100*ms, -ms)},
	{For: "bad-args", Only: true, Scenario: policy(0, 0, 0)},
}

// generate keeps most times on a coarse grid, so that cancellations tie with the ends of waits.
func generate(dice *rand.Rand) scenario {
	base := sim.Pick(dice, 10*ms, 10*ms, 20*ms, 1337*time.Microsecond)
	s := policy(1+dice.IntN(7), base, base*sim.Pick[time.Duration](dice, 1, 3, 4, 1000))
	s.Jitter = sim.Pick(dice, noJitter, noJitter, noJitter, halves, triples, zeroes, negates, varies)
	for range s.Attempts {
		a := attempt{
			Outcome:       sim.Pick(dice, fails, fails, fails, fails, fails, asksToWait, asksToWait, failsCanceled, failsTimedOut),
			Wrapping:      sim.Pick(dice, bare, wrapped, joined),
			Takes:         sim.Pick(dice, 0, 0, 10*ms, 25*ms),
			OnCancel:      sim.Pick(dice, sim.ReturnCtxErr, sim.ReturnCtxErr, sim.ReturnNil, sim.ReturnOwnErr, sim.Ignore),
			CancelsCaller: dice.IntN(25) == 0,
			Delay:         sim.Pick(dice, -10*ms, 0, 10*ms, 35*ms, time.Minute),
		}
		if dice.IntN(5) == 0 {
			a.Outcome = sim.Pick(dice, succeeds, succeeds, failsForGood, failsForGoodAndAsks)
		}
		s.Script = append(s.Script, a)
	}
	if dice.IntN(2) == 0 {
		kind := sim.Pick(dice, sim.Plain, sim.WithCause, sim.Deadline, sim.AheadOfDeadline)
		s = s.cancelled(kind, sim.Pick(dice, 0, 5*ms, 10*ms, 20*ms, 30*ms, 45*ms, 70*ms))
	}
	return s
}
