package breaker

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"example.com/inflight/grader/kit"
)

const ms = time.Millisecond

type actor = kit.Actor[nilFn]

func ok(at time.Duration) actor   { return kit.At[nilFn](at) }
func fail(at time.Duration) actor { return ok(at).Fails() }
func slow(at time.Duration) actor { return ok(at).Runs(10 * ms) }

// inTurn has the actors call one after another.
func inTurn(actors ...actor) []actor {
	for i := range actors[1:] {
		actors[i+1].Follows = true
	}
	return actors
}

// drilled starts with plain calls that take the breaker once round, and leave it closed. The actors then
// come 50ms late. A plain fault shows there first, and so is not blamed on whatever else they do.
func drilled(c config, actors ...actor) scenario {
	short := fail(0).Times(c.Threshold - 1)
	var resets []actor
	if c.Threshold > 1 {
		resets = append(short, ok(0))
	}
	outage := []actor{fail(0), ok(ms), fail(c.Cooldown + ms/2), ok(0), ok(2*c.Cooldown + 2*ms).Runs(2 * ms)}
	s := kit.Of(c, inTurn(slices.Concat(resets, short, outage, resets)...)...).And(ok(2*c.Cooldown + 3*ms))
	for _, a := range actors {
		if a.At += 50 * ms; a.Cancel.Kind > kit.BeforeCall {
			a.Cancel.At += 50 * ms
		}
		s.Actors = append(s.Actors, a)
	}
	return s
}

func cases(errOpen error) []kit.Case[config, nilFn] {
	const most, margin, day = 10_000, 3 * kit.Slack, 24 * time.Hour
	of, one, two := kit.Of[config, nilFn], config{1, 20 * ms}, config{2, 20 * ms}
	then := func(a actor) actor { a.Follows = true; return a }
	return []kit.Case[config, nilFn]{
		of(two, slow(0), slow(ms).Fails(), slow(2*ms), ok(20*ms)).For("closed"),
		of(config{3, 20 * ms}, fail(0), fail(ms), ok(2*ms), fail(3*ms), fail(4*ms), fail(5*ms), ok(6*ms)).For("trip"),
		of(config{3, 20 * ms}, ok(0).FailsWith(errOpen), ok(ms).FailsWith(context.Canceled),
			ok(2*ms).FailsWith(context.DeadlineExceeded).Deadline(time.Hour), ok(3*ms)).For("trip"),
		// Outcomes count as they end, however long ago they began, and a count does not fade.
		of(two, ok(0).Runs(15*ms), slow(ms).Fails(), slow(7*ms).Fails(), fail(day), ok(day+ms)).For("trip"),
		of(one, slow(0).Fails(), ok(11*ms), ok(20*ms), ok(30*ms-margin), ok(30*ms+margin)).For("open"),
		of(config{1, day}, fail(0), ok(ms), ok(day-margin), ok(day+margin)).For("open"),
		of(config{1, 100 * time.Microsecond}, fail(0), then(ok(0))).And(ok(97*time.Microsecond).Every(2*margin, 2)...).
			For("open"),
		drilled(two).For("probe"),
		// A probe may outlast any number of cooldowns, and each new one is as long as the first.
		of(two, fail(0), fail(0), ok(25*ms).Runs(day).Fails(), ok(26*ms), ok(day), ok(day+26*ms), ok(day+45*ms-margin),
			fail(day+45*ms+margin), ok(day+50*ms), ok(2*day), slow(2*day+ms), slow(2*day+2*ms)).For("probe"),
		// a is let in before the outage, so its success changes nothing. f is the probe.
		of(two, ok(0).Runs(25*ms), fail(5*ms), ok(5*ms).Runs(5*ms).Fails(), ok(15*ms), ok(28*ms), slow(35*ms),
			ok(40*ms), ok(50*ms)).For("stale").As(kit.Teaching),
		// A call from before ends in the cooldown, during the probe, and once it has closed again.
		drilled(one, slow(0), slow(0).Runs(15*ms).Fails(), fail(ms), ok(12*ms), ok(22*ms)).For("stale"),
		drilled(one, ok(0).Runs(30*ms), ok(0).Runs(32*ms).Fails(), ok(0).Runs(time.Second).CancelAt(34*ms), fail(ms),
			ok(25*ms).Runs(20*ms), ok(31*ms), ok(33*ms), ok(35*ms), ok(46*ms)).For("stale"),
		drilled(two, ok(0).Runs(30*ms).Fails(), ok(0).Runs(40*ms), fail(ms), fail(2*ms), ok(25*ms), fail(35*ms),
			fail(45*ms), ok(46*ms)).For("stale"),
		drilled(two, fail(0), slow(ms).CancelAt(2*ms), slow(3*ms).Deadline(4*ms).Reacts(kit.ReturnOwnErr, ms),
			fail(6*ms).CancelsCaller(), ok(7*ms).Cancelled(), fail(8*ms).CancelAt(9*ms), ok(10*ms)).For("cancel"),
		drilled(two, fail(0), slow(ms).CauseAt(2*ms).Reacts(kit.ReturnNil, 0), fail(3*ms), fail(4*ms),
			ok(5*ms).Cancelled(), ok(25*ms).Deadline(25*ms),
			slow(26*ms).CancelAhead(27*ms).Reacts(kit.ReturnCtxErr, 2*ms), ok(28*ms),
			slow(30*ms).CancelAt(31*ms).Reacts(kit.Ignore, 0), ok(32*ms), slow(41*ms), ok(42*ms)).For("cancel"),

		of(two, slow(0).Fails(), slow(0).Fails(), slow(10*ms), then(ok(0)), then(ok(31*ms))).
			For("trip").As(kit.Ties),
		of(two, fail(0), slow(ms), slow(ms).Fails(), ok(11*ms), then(fail(12*ms)), then(ok(0))).
			For("trip").As(kit.Ties),
		of(one, fail(0), slow(25*ms), slow(25*ms), slow(25*ms).Fails()).For("probe").As(kit.Ties),
		of(one, fail(0), then(slow(20*ms).Fails()), slow(20*ms), ok(21*ms)).For("probe"),
		of(one, fail(0), then(slow(25*ms).Fails()), slow(35*ms), ok(35*ms)).For("probe").As(kit.Ties),
		of(two, fail(0), then(fail(0)), slow(25*ms), fail(35*ms), then(fail(0)), ok(35*ms).Runs(ms).Fails(), ok(37*ms)).
			For("probe").As(kit.Ties),
		of(one, fail(0), then(ok(0)), slow(0), then(ok(11*ms)), then(ok(21*ms))).For("stale").As(kit.Ties),
		// Two failures may each start a cooldown, and the probe then comes between the ends of the two.
		of(one, slow(0).Fails(), slow(0).Fails(), then(slow(30*ms)), ok(31*ms)).For("probe").As(kit.Ties),
		// It closes and opens again within one instant.
		of(one, fail(0), ok(25*ms), then(fail(0)), slow(25*ms).Fails(), then(ok(30*ms)), then(ok(46*ms))).
			For("stale").As(kit.Ties),
		of(one, fail(0), slow(25*ms).CancelAt(25*ms), then(ok(26*ms)), ok(25*ms)).For("cancel").As(kit.Ties),
		of(one, fail(0), slow(25*ms).Deadline(30*ms), then(ok(0)), ok(30*ms)).For("cancel").As(kit.Ties),
		of(one, fail(0), ok(25*ms).Cancelled(), ok(25*ms).Cancelled(), slow(25*ms)).For("cancel").As(kit.Ties),

		drilled(two, fail(0), ok(ms).Panics(), ok(2*ms), ok(25*ms).Panics(), ok(26*ms), ok(46*ms), ok(47*ms)).
			For("panic"),
		drilled(one, slow(0).Panics(), fail(ms), ok(22*ms), ok(23*ms)).For("panic"),
		of(config{0, ms}).For("bad-args"), of(config{math.MinInt, ms}).For("bad-args"),
		of(config{1, 0}).For("bad-args"), of(config{1, -1}).For("bad-args"),
		drilled(one, ok(0).With(true), fail(ms), ok(25*ms).With(true), ok(26*ms)).For("bad-args"),

		of(config{1, 1}, ok(0)).For("closed").As(kit.Once),
		of(config{most, ms}, inTurn(fail(0).Times(most+1)...)...).For("trip").As(kit.Once),
		of(one, slow(0).Times(1000)...).For("closed").As(kit.Once),
	}
}

func generate(dice *rand.Rand) scenario {
	c := config{kit.Pick(dice, 1, 1, 1, 2, 2, 2, 3), kit.Pick(dice, 10*ms, 10*ms, 20*ms, 15*ms)}
	actors := kit.RandomScripted[nilFn](dice, 10*ms)
	actors = actors[:min(len(actors), 4)]
	for i, a := range actors {
		if a.Script.Err == nil && dice.IntN(2) == 0 {
			actors[i] = a.Fails()
		}
	}
	return drilled(c, append(actors, fail(kit.Pick(dice, 20*ms, 35*ms, 45*ms)), kit.Next[nilFn]())...)
}
