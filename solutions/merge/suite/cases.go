package merge

import (
	"math/rand/v2"
	"slices"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/reader"
)

const ms, day = time.Millisecond, 24 * time.Hour

func cases() []kit.Case[config, input] {
	of := kit.Of[config, input]
	in := func(at time.Duration, in input) kit.Actor[input] { return kit.At[input](at).With(in) }
	ends := func(kind kit.CancelKind, at, readsFrom time.Duration) config {
		return config{Cancel: kit.Cancel{Kind: kind, At: at}, Pace: reader.Pace{From: readsFrom}}
	}
	ready, late := config{}, config{Pace: reader.Pace{From: 20 * ms}}
	slow := config{Pace: reader.Pace{Pause: 10 * ms}}
	one, two, silent := in(0, input{Values: 1}), in(0, input{Values: 2}), in(0, input{Stays: 50 * ms})
	steady := in(0, input{Values: 3, Gap: 10 * ms})
	// Each input speaks while all those before it are silent.
	lastFirst := in(ms, input{Values: 1}).Every(ms, 1000)
	slices.Reverse(lastFirst)
	return []kit.Case[config, input]{
		of(ready, steady).For("all"),
		of(late, two, in(0, input{Values: 3, Filled: true})).For("all"),
		of(config{NilFirst: true}, two, one).For("all"),
		of(config{Pace: reader.Pace{Pause: day}}, two, in(3*day, input{Values: 1})).For("all"),
		of(ready, one, one).For("all").As(kit.Ties),

		of(slow, in(0, input{Values: 4}), two).For("order"),
		of(ready, two).For("order").As(kit.Ties),

		of(ready, silent, steady, silent).For("keeps-busy"),
		// The consumer holds a up at first, and b passes while a is silent but still open.
		of(config{Pace: reader.Pace{From: 10 * ms, Pause: 10 * ms}},
			in(0, input{Values: 2, Stays: 70 * ms}), in(5*ms, input{Values: 2, Gap: 45 * ms})).
			For("keeps-busy").As(kit.Teaching),
		of(ready, in(0, input{Values: 2, Stays: 10 * ms})).For("keeps-busy").As(kit.Ties),
		of(ready, lastFirst...).For("keeps-busy").As(kit.Once),

		of(ready).For("close"),
		of(ready, one, silent, in(0, input{Filled: true})).For("close"),
		of(ends(kit.ByDeadline, day, 0), steady, one).For("close"),
		of(ready, in(0, input{Filled: true}), in(0, input{Stays: 10 * ms})).For("close").As(kit.Ties),

		of(late, in(0, input{Values: 110})).For("backpressure").As(kit.Once),
		of(late, in(0, input{Values: 60, Filled: true}).Times(2)...).For("backpressure").As(kit.Once),
		of(late, in(0, input{Values: 3}).Times(150)...).For("backpressure").As(kit.Once),

		of(ends(kit.ByCancel, 10*ms, 0), silent).For("cancel"),
		of(ends(kit.ByCancel, 10*ms, day), two).For("cancel"),
		of(ends(kit.ByDeadline, 15*ms, 0), steady, silent).For("cancel"),
		of(ends(kit.AheadOfDeadline, 15*ms, day), steady, two).For("cancel"),
		of(ends(kit.BeforeCall, 0, 0), in(5*ms, input{Values: 1}), silent).For("cancel"),
		of(ends(kit.ByCancel, 0, 0), one, silent).For("cancel").As(kit.Ties),
		of(ends(kit.ByCancel, 0, day), one).For("cancel").As(kit.Ties),
		// This fills any buffer that backpressure allows, so that a send is waiting as ctx ends.
		of(ends(kit.ByCancel, 10*ms, day), in(0, input{Values: 110})).For("cancel").As(kit.Once),
	}
}

func generate(dice *rand.Rand) scenario {
	s := scenario{Config: config{NilFirst: dice.IntN(6) == 0}}
	s.Config.Pace = reader.Pace{From: kit.Pick(dice, 0, 0, 10*ms, 25*ms), Pause: kit.Pick(dice, 0, 0, 5*ms, 10*ms)}
	if dice.IntN(2) == 0 {
		s.Config.Cancel.Kind = kit.Pick(dice, kit.ByCancel, kit.WithCause, kit.ByDeadline, kit.AheadOfDeadline)
		s.Config.Cancel.At = kit.Pick(dice, 0, 5*ms, 10*ms, 10*ms, 20*ms)
	}
	for range 1 + dice.IntN(3) {
		s = s.And(kit.At[input](kit.Pick(dice, 0, 0, 10*ms)).With(input{
			Values: dice.IntN(4), Filled: dice.IntN(4) == 0,
			Gap: kit.Pick(dice, 0, 10*ms), Stays: kit.Pick(dice, 0, 0, 10*ms, 30*ms),
		}))
	}
	return s
}
