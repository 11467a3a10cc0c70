package adaptive

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/solutions/internal/callers"
	"example.com/inflight/solutions/internal/pace"
)

const (
	ms  = time.Millisecond
	day = 24 * time.Hour
)

var (
	at    = callers.At
	roomy = config{initial: pace.Plain, min: 1, max: 100}
)

// script makes the scenarios, whose errors depend on the solution's own ErrThrottled.
type script struct{ throttled, wrapped, joined, lookalike error }

func newScript(throttled error) script {
	return script{
		throttled: throttled,
		wrapped:   fmt.Errorf("status 429: %w", throttled),
		joined:    fmt.Errorf("%w: %w", errors.New("no answer"), throttled),
		lookalike: errors.New("throttled"),
	}
}

// inTurn is one caller after another: s succeeds, f fails and t is throttled.
func (s script) inTurn(c config, outcomes string) scenario {
	next := callers.Next()
	byLetter := map[rune]callers.Caller{'s': next, 'f': next.Then(callers.Fail), 't': next.FailsWith(s.throttled)}
	var all []callers.Caller
	for _, letter := range outcomes {
		all = append(all, byLetter[letter])
	}
	return callers.Of(c, all...)
}

// from is a call whose fn runs between two times, in milliseconds, if it need not wait.
func from(start, end time.Duration) callers.Caller { return at(start * ms).Runs((end - start) * ms) }

// overload has n calls in flight, which are then throttled one after another.
func (s script) overload(n int) scenario {
	all := make([]callers.Caller, n)
	for i := range all {
		all[i] = from(time.Duration(100*i), time.Duration(100*n+10*i)).FailsWith(s.throttled)
	}
	return callers.Of(config{initial: pace.Plain, min: 0.01, max: 100}, all...)
}

func (s script) named() []sim.Named[scenario] {
	const nine, ten = "sssssssss", "ssssssssss"
	next := callers.Next()
	fails := func(c callers.Caller) callers.Caller { return c.Then(callers.Fail) }
	throttled := func(c callers.Caller) callers.Caller { return c.FailsWith(s.throttled) }
	leaves := at(1010 * ms).CancelAt(1050 * ms)

	shaken := []sim.Named[scenario]{
		{For: "decrease", Scenario: s.inTurn(roomy, "tttttss")},
		{For: "decrease", Scenario: callers.Of(roomy, at(0).FailsWith(s.wrapped), next.FailsWith(s.joined))},
		// The second call arrives before the halving, but starts after it.
		{For: "decrease", Scenario: callers.Of(roomy, throttled(from(0, 50)), throttled(from(10, 20)))},
		{For: "failures", Scenario: s.inTurn(roomy, "ffsfftfffs")},
		{For: "increase", Scenario: s.inTurn(roomy, ten+"s")},
		// The outcome that completes a streak ties with another, and the next streak shows whether both counted.
		{For: "failures", Ties: true, Scenario: s.inTurn(roomy, "ff").And(fails(from(200, 400)), fails(from(300, 400)), fails(next), fails(next))},
		{For: "decrease", Ties: true, Scenario: s.inTurn(roomy, "ff").And(fails(from(200, 400)), throttled(from(300, 400)), fails(next), fails(next))},
		{For: "increase", Ties: true, Scenario: s.inTurn(roomy, nine).And(from(900, 1100), from(1000, 1100)).And(next.Times(9)...)},
		// Whichever of these is counted first must end the other's streak, in the same step.
		{For: "failures", Ties: true, Scenario: s.inTurn(roomy, "ff").And(from(200, 400), fails(from(300, 400))).And(next.Times(9)...)},
		{For: "increase", Ties: true, Scenario: s.inTurn(roomy, nine).And(from(900, 1100), fails(from(1000, 1100)), fails(next), fails(next))},
		// An outcome counts though its context has ended.
		{For: "decrease", Ties: true, Scenario: callers.Of(roomy, throttled(from(0, 100)).CancelAt(50*ms).Reacts(sim.Ignore, 0))},
		// Rate must show a throttle as soon as its own call has returned, whatever ties with it.
		{For: "decrease", Ties: true, Scenario: callers.Of(roomy, throttled(from(0, 200)), from(100, 200))},
		// At Max, a rise and a halving give a different rate in each order.
		{For: "increase", Ties: true, Scenario: s.inTurn(config{10, 1, 10}, nine).And(from(900, 1100), throttled(from(1000, 1100)))},
		{For: "spacing", Scenario: s.inTurn(roomy, "t").And(at(1000 * ms).Times(3)...)},
		// A halving ties with a waiter's turn, and with an arrival.
		{For: "spacing", Ties: true, Scenario: callers.Of(roomy, throttled(from(0, 100)), at(50*ms), at(100*ms))},
		{For: "on-time", Scenario: callers.Of(roomy, at(0).Runs(time.Hour), at(10*ms), at(20*ms).Runs(250*ms), at(30*ms))},
		// With others waiting, a fn calls its cancellation a success, or ignores it.
		{For: "result", Scenario: callers.Of(roomy,
			from(0, 500).CancelAhead(50*ms).Reacts(sim.ReturnNil, 20*ms),
			from(10, 500).CancelAt(250*ms).Reacts(sim.Ignore, 0), from(20, 500).Deadline(450*ms), at(30*ms))},
		{For: "cancel", Scenario: callers.Of(roomy, at(0)).And(at(10 * ms).CancelAt(50 * ms).Times(3)...).And(at(200 * ms).Cancelled().Times(3)...)},
		{For: "one-cut", Only: true, Ties: true, Scenario: callers.Of(roomy, throttled(from(0, 200)), throttled(from(100, 200)))},
	}
	// Nothing ties in these, so one run of each is enough.
	once := []sim.Named[scenario]{
		{For: "failures", Scenario: s.inTurn(config{10, 6, 10}, "ffffffffffff")},
		{For: "failures", Scenario: callers.Of(roomy, next.FailsWith(s.lookalike).Times(3)...)},
		// Idling changes neither the rate nor a streak.
		{For: "increase", Scenario: s.inTurn(roomy, "t"+nine).And(at(30*day), next)},
		{For: "failures", Scenario: s.inTurn(roomy, ten+"ff").And(fails(at(30*day)), next)},
		// A halving excuses only throttles: other calls that it overtook still count.
		{For: "increase", Scenario: callers.Of(roomy, from(0, 150), throttled(at(100*ms))).And(next.Times(9)...)},
		{For: "failures", Scenario: callers.Of(roomy, fails(from(0, 150)), throttled(at(100*ms)), fails(next), fails(next))},
		{For: "increase", Scenario: s.inTurn(config{10, 10, 12.5}, ten+ten+ten+"sst")},
		{For: "increase", Scenario: s.inTurn(roomy, nine+"f"+nine+"t"+ten)},
		// Neither bound may store up what it cut off, nor stop the streaks from restarting.
		{For: "increase", Scenario: s.inTurn(config{0.3, 0.3, 7}, "fffssst"+ten+"ss")},
		{For: "increase", Scenario: s.inTurn(config{1, 1, 7}, nine+"t"+nine+"f"+ten+"fff")},
		{For: "failures", Scenario: s.inTurn(config{7, 3, 7}, "ffsf"+ten+"sfff")},
		// Outcomes count as they return, not as they started.
		{For: "failures", Scenario: callers.Of(roomy, fails(from(0, 410)), from(100, 440), fails(from(200, 420)), fails(from(300, 430)))},
		// Only a halving excuses a throttle, and only if the call had started by then.
		{For: "decrease", Scenario: callers.Of(roomy, throttled(from(0, 900)), fails(at(100*ms)), fails(next), fails(next))},
		{For: "decrease", Scenario: callers.Of(roomy, throttled(from(0, 1500)), at(100*ms)).And(next.Times(9)...)},
		{For: "decrease", Scenario: s.inTurn(config{pace.Fastest, 1, pace.Fastest}, "ttt")},
		{For: "decrease", Scenario: s.inTurn(config{0.003, pace.Slowest, 1}, "ttt")},
		// What fn returns counts, whatever became of the context.
		{For: "decrease", Scenario: callers.Of(roomy, throttled(from(0, 50)).CancelAt(20*ms).Reacts(sim.Ignore, 0))},
		{For: "increase", Scenario: s.inTurn(roomy, nine).And(next.Then(callers.CancelCaller))},
		// Once the line has emptied, only the new rate will do.
		{For: "spacing", Scenario: callers.Of(roomy, throttled(from(0, 50))).And(at(10 * ms).Times(3)...).And(at(250 * ms).Times(4)...)},
		{For: "spacing", Scenario: s.inTurn(roomy, "fff").And(at(2000 * ms).Times(3)...)},
		{For: "on-time", Scenario: s.inTurn(roomy, ten).And(at(2000 * ms).Times(3)...)},
		// A caller who leaves neither adds to a streak nor ends one.
		{For: "cancel", Scenario: s.inTurn(roomy, "ssssssss").And(at(1000*ms), leaves, at(1060*ms).Cancelled(), at(2000*ms))},
		{For: "cancel", Scenario: s.inTurn(roomy, "f").And(fails(at(1000*ms)), leaves, at(1060*ms).Cancelled(), fails(at(2000*ms)))},

		{For: "one-cut", Scenario: s.overload(9).And(throttled(at(200 * time.Second)))},
		{For: "one-cut", Scenario: callers.Of(roomy, throttled(from(0, 1000)), throttled(at(100*ms)), fails(next), fails(next)).And(fails(at(1100 * ms)).Times(3)...)},
		{For: "one-cut", Scenario: callers.Of(roomy, throttled(from(0, 1500)), throttled(at(100*ms))).And(next.Times(6)...).And(at(1600 * ms).Times(10)...)},
		// The last halving is still the last after the rate has risen or fallen.
		{For: "one-cut", Scenario: callers.Of(roomy, throttled(from(0, 5000)), throttled(at(100*ms))).And(next.Times(10)...).And(fails(next).Times(3)...)},
		// A throttle that is passed over is no halving, so it excuses no other.
		{For: "one-cut", Scenario: callers.Of(roomy, throttled(from(0, 600)), throttled(at(100*ms)), throttled(from(400, 700)))},
	}
	for i := range once {
		once[i].Large = true
	}
	invalid := slices.Concat(
		pace.AtInvalidRates(func(rate pace.Rate) config { return config{rate, 1, 100} }),
		pace.AtInvalidRates(func(rate pace.Rate) config { return config{10, rate, 100} }),
		pace.AtInvalidRates(func(rate pace.Rate) config { return config{10, 1, rate} }),
		pace.AtInvalidRates(steady),
		[]config{{0.999, 1, 100}, {100.001, 1, 100}, {10, 100, 1}})
	return slices.Concat(pace.Scenarios("spacing", steady), shaken, once, pace.Refusals(invalid...))
}

func steady(rate pace.Rate) config { return config{rate, rate, rate} }

func (s script) generate(dice *rand.Rand) scenario {
	rate := pace.GenerateRate(dice)
	c := config{
		initial: rate,
		min:     max(rate*sim.Pick[pace.Rate](dice, 0.05, 0.05, 0.3, 0.7), pace.Slowest),
		max:     min(rate*sim.Pick[pace.Rate](dice, 1, 1.05, 4), pace.Fastest),
	}
	all := callers.GenerateJobs(dice, rate.Gap())
	errs := sim.Pick(dice, []error{nil, nil, nil, s.throttled}, []error{nil, s.throttled, s.wrapped, s.lookalike}, []error{s.lookalike, s.lookalike, nil})
	for i := range all {
		// A bare context.Canceled is left out: a limiter may take it for the caller's own.
		if err := sim.Pick(dice, errs...); err != nil {
			all[i] = all[i].FailsWith(err)
		} else if all[i].Ending == callers.Fail {
			all[i].Err = nil
		}
	}
	return callers.Of(c, all...)
}
