package semaphore

import (
	"math"
	"math/rand/v2"
	"time"

	"example.com/inflight/grader/kit"
)

const ms = time.Millisecond

func ask(at time.Duration, n int64) kit.Actor[request] {
	return kit.At[request](at).With(request{N: n}).Runs(10 * ms)
}

func try(at time.Duration, n int64) kit.Actor[request] {
	return ask(at, n).With(request{N: n, Try: true})
}

func then(a kit.Actor[request]) kit.Actor[request] { a.Follows = true; return a }

// audited ends a scenario with a request for every unit, to show any that was lost.
func audited(total size, actors ...kit.Actor[request]) scenario {
	return kit.Of(total, actors...).And(then(ask(300*ms, int64(total))).Runs(0))
}

func cases() []kit.Case[size, request] {
	const most, margin = math.MaxInt64, 3 * kit.Slack
	of := kit.Of[size, request]
	split := func(a kit.Actor[request]) kit.Actor[request] { a.Action.Split = true; return a }
	// The same valid calls come before the invalid one and after it, so that only a difference is charged to it.
	refuses := func(n int64, isTry bool) kit.Case[size, request] {
		bad := ask(0, n).With(request{N: n, Try: isTry, invalid: true})
		return of(2, ask(0, 2), ask(ms, 1), try(30*ms, 2), try(31*ms, 1)).And(bad.Every(55*ms, 3)[1:]...).
			And(ask(100*ms, 2), ask(101*ms, 1), try(130*ms, 2), try(131*ms, 1)).For("bad-args")
	}
	return []kit.Case[size, request]{
		of(3, ask(0, 2), ask(ms, 1), ask(2*ms, 2)).For("limit"),
		of(3, ask(0, 3), ask(ms, 1), ask(2*ms, 1), ask(3*ms, 1), ask(4*ms, 1)).For("keeps-busy"),
		of(3, ask(0, 2), ask(ms, 2), ask(2*ms, 1)).For("fifo"),
		of(3, try(0, 2), try(ms, 2), try(2*ms, 1), ask(3*ms, 1), try(30*ms, 3)).For("try"),
		of(3, ask(0, 2), ask(ms, 3), try(2*ms, 1), ask(3*ms, 1), try(25*ms, 2)).For("try"),
		of(3, ask(0, 2), ask(0, 1).Runs(30*ms), ask(ms, 3), ask(2*ms, 1), ask(3*ms, 2), ask(4*ms, 1)).For("fifo"),
		of(2, ask(0, 2).Every(margin, 12)...).For("fifo"),
		of(3, split(ask(0, 3)), split(ask(ms, 2)), ask(2*ms, 1), ask(3*ms, 3)).For("keeps-busy"),
		// A long wait changes nothing. Any timer that the waiters repeat fires in the reverse of their order.
		of(1, ask(0, 1).Runs(24*time.Hour)).And(ask(time.Hour-ms, 1).Every(time.Hour-ms, 3)...).For("keeps-busy"),
		// c could fit, but waits behind b. When b gives up, c is granted with no Release.
		of(4, ask(0, 3).Runs(40*ms), ask(5*ms, 4).CancelAt(20*ms), ask(10*ms, 1).Runs(20*ms), try(15*ms, 1),
			ask(25*ms, 2), ask(35*ms, 2)).For("cancel").As(kit.Teaching),
		audited(4, ask(0, 1), ask(ms, 4).Deadline(5*ms), ask(2*ms, 1), ask(3*ms, 2), ask(4*ms, 1)).For("cancel"),
		audited(3, ask(0, 2), ask(ms, 2), ask(2*ms, 1).CauseAt(5*ms), ask(3*ms, 3).CancelAhead(6*ms), ask(4*ms, 1)).
			For("cancel"),
		audited(2, ask(0, 1).Cancelled(), ask(ms, 1).Deadline(ms), ask(2*ms, 2), ask(3*ms, 1).Cancelled()).
			For("cancel"),
		// Once granted, the units have nothing more to do with the context.
		audited(2, ask(0, 2).Deadline(margin), ask(ms, 2).Deadline(10*ms+margin), ask(2*ms, 1).CancelAt(25*ms),
			ask(3*ms, 2)).For("cancel"),
		// A waiter who leaves gives back nothing that it did not have.
		of(2, ask(0, 2), ask(ms, 1).CancelAt(5*ms), ask(2*ms, 1).Cancelled(), ask(20*ms, 2), ask(21*ms, 1)).
			For("limit"),
		of(2, ask(0, 1), ask(ms, 2).CancelAt(5*ms), try(6*ms, 1), ask(7*ms, 2).CancelAt(9*ms), ask(12*ms, 1)).
			For("try"),

		of(3, ask(0, 2), ask(0, 2), try(0, 2)).For("limit").As(kit.Ties),
		of(2, ask(0, 1), ask(0, 1), ask(ms, 2), ask(10*ms, 1)).For("keeps-busy").As(kit.Ties),
		of(2, ask(0, 2), ask(10*ms, 1), ask(10*ms, 1)).For("keeps-busy").As(kit.Ties),
		of(2, ask(0, 2), ask(ms, 1), ask(2*ms, 1), ask(10*ms, 1)).For("fifo").As(kit.Ties),
		of(3, ask(0, 1), then(try(0, 2)), try(10*ms, 2), try(10*ms, 1)).For("try").As(kit.Ties),
		of(1, ask(0, 1), ask(ms, 1), try(10*ms, 1)).For("try").As(kit.Ties),
		of(2, ask(0, 2), ask(ms, 2).CancelAt(10*ms), ask(2*ms, 2), ask(10*ms, 1)).For("cancel").As(kit.Ties),
		audited(2, ask(0, 1), ask(ms, 2).CancelAt(5*ms), ask(2*ms, 1).Deadline(5*ms), ask(3*ms, 1)).
			For("cancel").As(kit.Ties),
		audited(2, ask(0, 1), ask(ms, 2).CancelAt(ms), ask(ms, 1)).For("cancel").As(kit.Ties),

		of(0).For("bad-args"), of(-1).For("bad-args"), of(math.MinInt64).For("bad-args"),
		refuses(0, false), refuses(-1, false), refuses(3, false), refuses(0, true), refuses(-1, true), refuses(3, true),

		// Sums of these overflow, and a float64 cannot tell them apart.
		of(most, ask(0, most-1), try(ms, 2), try(2*ms, 1), ask(3*ms, most), ask(4*ms, 2), ask(5*ms, most-1),
			try(50*ms, most), try(51*ms, most), ask(52*ms, most)).For("limit").As(kit.Once),
		of(10_000, ask(0, 10_000).Runs(time.Minute)).And(ask(ms, 10).Every(ms, 1000)...).For("keeps-busy").As(kit.Once),
		of(3, ask(0, 3).Runs(time.Second)).And(ask(ms, 2).Every(ms, 70)...).For("fifo").As(kit.Once),
	}
}

func generate(dice *rand.Rand) scenario {
	total, actors := kit.Pick[size](dice, 1, 2, 3, 3, 4, 5), kit.RandomActors[request](dice, 10*ms)
	actors = actors[:min(len(actors), 5)]
	for i, a := range actors {
		q := request{N: 1 + dice.Int64N(int64(total)), Split: dice.IntN(6) == 0}
		q.Try = a.Cancel.Kind == kit.Never && dice.IntN(4) == 0
		actors[i] = a.With(q).Runs(kit.Pick(dice, 0, 10*ms, 10*ms, 20*ms, 30*ms))
	}
	return audited(total, actors...)
}
