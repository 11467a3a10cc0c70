package adaptive

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/pace"
)

const (
	ms        = time.Millisecond
	day       = 24 * time.Hour
	nine, ten = "sssssssss", "ssssssssss" // successes, for inTurn
)

var (
	at, next     = kit.At[struct{}], kit.Next[struct{}]()
	roomy        = config{initial: pace.Plain, min: 1, max: 100}
	errLookalike = errors.New("throttled")
)

// throttles are errors that match the solution's own ErrThrottled.
type throttles struct{ bare, wrapped, joined error }

func throttlesOf(err error) throttles {
	return throttles{err, fmt.Errorf("status 429: %w", err), fmt.Errorf("%w: %w", errors.New("no answer"), err)}
}

// from is a call whose fn runs between two times, in milliseconds, if it need not wait.
func from(start, end time.Duration) pace.Caller { return at(start * ms).Runs((end - start) * ms) }

func steady(rate pace.Rate) config { return config{rate, rate, rate} }

func (errs throttles) cases() []kit.Case[config, struct{}] {
	throttled := func(c pace.Caller) pace.Caller { return c.FailsWith(errs.bare) }
	// inTurn is one caller after another: s succeeds, f fails and t is throttled.
	inTurn := func(c config, outcomes string) scenario {
		s := scenario{Config: c}
		for _, letter := range outcomes {
			s = s.And(map[rune]pace.Caller{'s': next, 'f': next.Fails(), 't': throttled(next)}[letter])
		}
		return s
	}
	// overload has n calls in flight, which are then throttled one after another.
	overload := func(n time.Duration) scenario {
		s := scenario{Config: config{pace.Plain, 0.01, 100}}
		for i := range n {
			s = s.And(throttled(from(100*i, 100*n+10*i)))
		}
		return s
	}
	leaves := at(1010 * ms).CancelAt(1050 * ms)

	searched := []kit.Case[config, struct{}]{
		inTurn(roomy, "tttttss").For("decrease"),
		kit.Of(roomy, at(0).FailsWith(errs.wrapped), next.FailsWith(errs.joined)).For("decrease"),
		// The second call arrives before the halving, but starts after it.
		kit.Of(roomy, throttled(from(0, 50)), throttled(from(10, 20))).For("decrease"),
		inTurn(roomy, "ffsfftfffs").For("failures"),
		inTurn(roomy, ten+"s").For("increase"),
		// The outcome that completes a streak ties with another, and the next streak shows whether both counted.
		inTurn(roomy, "ff").And(from(200, 400).Fails(), from(300, 400).Fails(), next.Fails(), next.Fails()).
			For("failures").As(kit.Ties),
		inTurn(roomy, "ff").And(from(200, 400).Fails(), throttled(from(300, 400)), next.Fails(), next.Fails()).
			For("decrease").As(kit.Ties),
		inTurn(roomy, nine).And(from(900, 1100), from(1000, 1100)).And(next.Times(9)...).For("increase").As(kit.Ties),
		// Whichever of these is counted first must end the other's streak, in the same step.
		inTurn(roomy, "ff").And(from(200, 400), from(300, 400).Fails()).And(next.Times(9)...).
			For("failures").As(kit.Ties),
		inTurn(roomy, nine).And(from(900, 1100), from(1000, 1100).Fails(), next.Fails(), next.Fails()).
			For("increase").As(kit.Ties),
		// An outcome counts though its context has ended.
		kit.Of(roomy, throttled(from(0, 100)).CancelAt(50*ms).Reacts(kit.Ignore, 0)).For("decrease").As(kit.Ties),
		// Rate must show a throttle as soon as its own call has returned, whatever ties with it.
		kit.Of(roomy, throttled(from(0, 200)), from(100, 200)).For("decrease").As(kit.Ties),
		// At Max, a rise and a halving give a different rate in each order.
		inTurn(config{10, 1, 10}, nine).And(from(900, 1100), throttled(from(1000, 1100))).For("increase").As(kit.Ties),
		inTurn(roomy, "t").And(at(1000 * ms).Times(3)...).For("spacing"),
		// A halving ties with a waiter's turn, and with an arrival.
		kit.Of(roomy, throttled(from(0, 100)), at(50*ms), at(100*ms)).For("spacing").As(kit.Ties),
		kit.Of(roomy, at(0).Runs(time.Hour), at(10*ms), at(20*ms).Runs(250*ms), at(30*ms)).For("on-time"),
		// With others waiting, a fn calls its cancellation a success, or ignores it.
		kit.Of(roomy,
			from(0, 500).CancelAhead(50*ms).Reacts(kit.ReturnNil, 20*ms),
			from(10, 500).CancelAt(250*ms).Reacts(kit.Ignore, 0), from(20, 500).Deadline(450*ms), at(30*ms)).
			For("result"),
		kit.Of(roomy, at(0)).And(at(10 * ms).CancelAt(50 * ms).Times(3)...).And(at(200 * ms).Cancelled().Times(3)...).
			For("cancel"),
		kit.Of(roomy, throttled(from(0, 200)), throttled(from(100, 200))).For("one-cut").As(kit.Ties),
		overload(3).And(at(700 * ms).Times(2)...).For("decrease").As(kit.Teaching),
	}
	// Nothing ties in these, so one run of each is enough.
	once := []kit.Case[config, struct{}]{
		inTurn(config{10, 6, 10}, "ffffffffffff").For("failures"),
		kit.Of(roomy, next.FailsWith(errLookalike).Times(3)...).For("failures"),
		// Idling changes neither the rate nor a streak.
		inTurn(roomy, "t"+nine).And(at(30*day), next).For("increase"),
		inTurn(roomy, ten+"ff").And(at(30*day).Fails(), next).For("failures"),
		// A halving excuses only throttles: other calls that it overtook still count.
		kit.Of(roomy, from(0, 150), throttled(at(100*ms))).And(next.Times(9)...).For("increase"),
		kit.Of(roomy, from(0, 150).Fails(), throttled(at(100*ms)), next.Fails(), next.Fails()).For("failures"),
		inTurn(config{10, 10, 12.5}, ten+ten+ten+"sst").For("increase"),
		inTurn(roomy, nine+"f"+nine+"t"+ten).For("increase"),
		// Neither bound may store up what it cut off, nor stop the streaks from restarting.
		inTurn(config{0.3, 0.3, 7}, "fffssst"+ten+"ss").For("increase"),
		inTurn(config{1, 1, 7}, nine+"t"+nine+"f"+ten+"fff").For("increase"),
		inTurn(config{7, 3, 7}, "ffsf"+ten+"sfff").For("failures"),
		// Outcomes count as they return, not as they started.
		kit.Of(roomy, from(0, 410).Fails(), from(100, 440), from(200, 420).Fails(), from(300, 430).Fails()).
			For("failures"),
		// Only a halving excuses a throttle, and only if the call had started by then.
		kit.Of(roomy, throttled(from(0, 900)), at(100*ms).Fails(), next.Fails(), next.Fails()).For("decrease"),
		kit.Of(roomy, throttled(from(0, 1500)), at(100*ms)).And(next.Times(9)...).For("decrease"),
		inTurn(config{pace.Fastest, 1, pace.Fastest}, "ttt").For("decrease"),
		inTurn(config{0.003, pace.Slowest, 1}, "ttt").For("decrease"),
		// What fn returns counts, whatever became of the context.
		kit.Of(roomy, throttled(from(0, 50)).CancelAt(20*ms).Reacts(kit.Ignore, 0)).For("decrease"),
		inTurn(roomy, nine).And(next.CancelsCaller()).For("increase"),
		// Once the line has emptied, only the new rate will do.
		kit.Of(roomy, throttled(from(0, 50))).And(at(10 * ms).Times(3)...).And(at(250 * ms).Times(4)...).
			For("spacing"),
		inTurn(roomy, "fff").And(at(2000 * ms).Times(3)...).For("spacing"),
		inTurn(roomy, ten).And(at(2000 * ms).Times(3)...).For("on-time"),
		// A caller who leaves neither adds to a streak nor ends one.
		inTurn(roomy, "ssssssss").And(at(1000*ms), leaves, at(1060*ms).Cancelled(), at(2000*ms)).For("cancel"),
		inTurn(roomy, "f").And(at(1000*ms).Fails(), leaves, at(1060*ms).Cancelled(), at(2000*ms).Fails()).
			For("cancel"),

		overload(9).And(throttled(at(200 * time.Second))).For("one-cut"),
		kit.Of(roomy, throttled(from(0, 1000)), throttled(at(100*ms)), next.Fails(), next.Fails()).
			And(at(1100 * ms).Fails().Times(3)...).For("one-cut"),
		kit.Of(roomy, throttled(from(0, 1500)), throttled(at(100*ms))).And(next.Times(6)...).
			And(at(1600 * ms).Times(10)...).For("one-cut"),
		// The last halving is still the last after the rate has risen or fallen.
		kit.Of(roomy, throttled(from(0, 5000)), throttled(at(100*ms))).And(next.Times(10)...).
			And(next.Fails().Times(3)...).For("one-cut"),
		// A throttle that is passed over is no halving, so it excuses no other.
		kit.Of(roomy, throttled(from(0, 600)), throttled(at(100*ms)), throttled(from(400, 700))).For("one-cut"),
	}
	for i := range once {
		once[i].Kind = kit.Once
	}
	return slices.Concat(pace.Cases("spacing", steady), searched, once, invalidCases())
}

func invalidCases() []kit.Case[config, struct{}] {
	all := slices.Concat(
		pace.InvalidRateCases(func(rate pace.Rate) config { return config{rate, 1, 100} }),
		pace.InvalidRateCases(func(rate pace.Rate) config { return config{10, rate, 100} }),
		pace.InvalidRateCases(func(rate pace.Rate) config { return config{10, 1, rate} }),
		pace.InvalidRateCases(steady))
	for _, c := range []config{{0.999, 1, 100}, {100.001, 1, 100}, {10, 100, 1}} {
		all = append(all, scenario{Config: c}.For("bad-args"))
	}
	return all
}

func (errs throttles) generate(dice *rand.Rand) scenario {
	rate := pace.RandomRate(dice)
	c := config{
		initial: rate,
		min:     max(rate*kit.Pick[pace.Rate](dice, 0.05, 0.05, 0.3, 0.7), pace.Slowest),
		max:     min(rate*kit.Pick[pace.Rate](dice, 1, 1.05, 4), pace.Fastest),
	}
	all := kit.RandomScripted[struct{}](dice, rate.Gap())
	mix := kit.Pick(dice, []error{nil, nil, nil, errs.bare}, []error{nil, errs.bare, errs.wrapped, errLookalike},
		[]error{errLookalike, errLookalike, nil})
	for i, a := range all {
		if err := kit.Pick(dice, mix...); err != nil {
			all[i] = a.FailsWith(err)
		} else if a.Script.Err != nil {
			all[i] = a.Fails() // never with context.Canceled, which a limiter may take for the caller's own
		}
	}
	return kit.Of(c, all...)
}
