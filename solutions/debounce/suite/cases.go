package debounce

import (
	"math/rand/v2"
	"slices"
	"time"

	"example.com/inflight/grader/kit"
)

const ms, µs = time.Millisecond, time.Microsecond

func cases() []kit.Case[config, action] {
	at, next, of := kit.At[action], kit.Next[action](), kit.Of[config, action]
	stopAt := func(t time.Duration) actor { return at(t).With(stop) }
	var (
		quick     = config{Wait: 10 * ms}
		slow      = config{Wait: 10 * ms, Takes: 6 * ms}
		endless   = config{Wait: 10 * ms, Takes: 24 * time.Hour}
		callsBack = config{Wait: 10 * ms, Takes: 6 * ms, CallsBack: true}
		cutShort  = config{Wait: 10 * ms, Takes: 6 * ms, CutShort: true}
	)
	return []kit.Case[config, action]{
		of(quick, at(0)).For("quiet"),
		of(quick, at(0), at(4*ms), at(13*ms), at(37*ms)).For("quiet"),
		of(quick, at(53*ms), at(63*ms-10*µs), at(73*ms)).For("quiet"),
		of(slow, at(0), at(12*ms), at(40*ms)).For("quiet"),
		of(slow, at(0), at(12*ms), at(14*ms), at(18*ms)).For("quiet"),
		of(callsBack, at(0)).For("quiet"),
		of(quick, at(0), at(0), at(5*ms)).For("quiet").As(kit.Ties),
		of(quick, at(0), at(10*ms), at(15*ms)).For("quiet").As(kit.Ties),
		of(slow, at(0), at(16*ms)).For("quiet").As(kit.Ties),
		of(config{Wait: 100 * µs}, at(0), at(90*µs), at(250*µs)).For("quiet").As(kit.Once),
		of(config{Wait: 24 * time.Hour}, at(0), at(23*time.Hour), at(99*time.Hour)).For("quiet").As(kit.Once),
		// A burst may last for any number of waits, and there may be any number of bursts.
		of(quick, at(0).Every(9*ms, 300)...).And(at(3*time.Second).Every(11*ms, 300)...).For("quiet").As(kit.Once),

		of(quick, at(0), next, next).For("latest").As(kit.Ties),
		of(quick, at(0), at(5*ms).With(callWithNil), at(20*ms).With(callWithNil), at(40*ms)).For("latest"),
		of(quick, at(0), at(10*ms)).For("latest").As(kit.Ties),
		of(slow, at(0), at(10*ms), next).For("latest").As(kit.Ties),
		of(quick, at(0), at(10*ms), at(10*ms)).For("latest").As(kit.Ties),

		of(slow, at(0), stopAt(12*ms), at(13*ms), next, next).For("non-blocking"),
		of(callsBack, at(0), stopAt(12*ms)).For("non-blocking"),
		of(config{Wait: 10 * ms, CallsBack: true}, at(0), stopAt(10*ms)).For("non-blocking").As(kit.Ties),
		of(slow, at(0), at(12*ms)).And(next.Times(2000)...).For("non-blocking").As(kit.Once),
		of(quick, stopAt(0)).And(next.Times(300)...).For("non-blocking").As(kit.Once),

		of(quick, at(0), stopAt(5*ms), at(7*ms), stopAt(8*ms)).For("stop"),
		of(quick, stopAt(0), next, next.With(stop)).For("stop"),
		of(slow, at(0), stopAt(12*ms), stopAt(14*ms), stopAt(15*ms), stopAt(20*ms)).For("stop"),
		of(slow, at(0), stopAt(20*ms), at(21*ms)).For("stop"),
		// The pending run would fall due while Stop waits.
		of(endless, at(0), at(12*ms), stopAt(14*ms), at(30*ms)).For("stop").As(kit.Once),
		of(quick, at(0), stopAt(0), stopAt(0)).For("stop").As(kit.Ties),
		of(slow, at(0), stopAt(10*ms), stopAt(10*ms)).For("stop").As(kit.Ties),
		of(slow, at(0), at(10*ms), stopAt(10*ms)).For("stop").As(kit.Ties),
		of(slow, at(0), at(10*ms), stopAt(13*ms)).For("stop").As(kit.Ties),
		of(slow, at(0), at(12*ms), stopAt(16*ms)).For("stop").As(kit.Ties),

		of(cutShort, at(0), at(2*ms), stopAt(5*ms), next).For("no-leaks"),
		of(cutShort, at(0), at(12*ms), stopAt(14*ms)).For("no-leaks"),
		of(cutShort, at(0), stopAt(0)).For("no-leaks").As(kit.Ties),

		of(config{}).For("bad-args"),
		of(config{Wait: -ms}).For("bad-args"),
		of(config{Wait: 10 * ms, NilFn: true}).For("bad-args"),
		of(config{Wait: time.Nanosecond}).For("bad-args").As(kit.Once),

		of(config{Wait: 30 * ms, Takes: 20 * ms},
			at(0), at(10*ms), at(30*ms), at(70*ms), at(105*ms), stopAt(110*ms)).For("quiet").As(kit.Teaching),
	}
}

// generate keeps to a coarse grid, so that calls often tie with each other, and with the start or end of a run.
func generate(dice *rand.Rand) scenario {
	takes := kit.Pick(dice, 0, 5*ms, 5*ms, 7*ms)
	s := scenario{Config: config{Wait: 10 * ms, Takes: takes, CallsBack: dice.IntN(4) == 0}}
	var now time.Duration
	n := 2 + dice.IntN(5)
	for i := range n {
		gap := kit.Pick(dice, 0, 0, 5*ms, 5*ms, 10*ms, 10*ms, 15*ms, 20*ms, 3300*µs)
		now += gap
		a := kit.At[action](now).With(kit.Pick(dice, call, call, call, callWithNil))
		if i >= n/2 && dice.IntN(3) == 0 {
			a.Action = stop
		}
		a.Follows = i > 0 && gap == 0 && dice.IntN(2) == 0
		s.Actors = append(s.Actors, a)
	}
	s.Config.CutShort = slices.ContainsFunc(s.Actors, stops) && dice.IntN(3) == 0
	return s
}
