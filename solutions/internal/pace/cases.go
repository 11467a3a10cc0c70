package pace

import (
	"math"
	"time"

	"example.com/inflight/grader/kit"
)

// Caller is an actor with no action: these katas have one method to call.
type Caller = kit.Actor[struct{}]

// Cases are those of every kata that can space its callers evenly. spaced
// configures it to do so, and early names its rule against starting too soon.
func Cases[C any](early string, spaced func(Rate) C) []kit.Case[C, struct{}] {
	const (
		us  = time.Microsecond
		ms  = time.Millisecond
		day = 24 * time.Hour
	)
	at, next := kit.At[struct{}], kit.Next[struct{}]()
	plain := func(all ...Caller) kit.Scenario[C, struct{}] { return kit.Of(spaced(Plain), all...) }
	crowd := func(rate Rate, n int) kit.Scenario[C, struct{}] { return kit.Of(spaced(rate), at(0).Times(n)...) }
	// inLine has a caller at 0 and three who wait behind it, and then one who comes after them.
	inLine := func(b, c, d Caller) kit.Scenario[C, struct{}] { return plain(at(0), b, c, d, at(60*ms)) }
	b, c, d := at(10*ms), at(20*ms), at(30*ms)

	return []kit.Case[C, struct{}]{
		plain(at(0), next, next).For(early),
		crowd(Plain, 3).For(early).As(kit.Ties),
		plain(at(0)).And(at(1050 * ms).Times(4)...).For(early),
		plain(at(0), at(37*ms), at(163*ms), at(451*ms), at(550*ms)).For("on-time"),
		plain(at(1234 * ms).Times(3)...).And(at(60 * day).Times(3)...).For(early),
		plain(at(0), at(50*ms), at(100*ms), at(200*ms)).For(early).As(kit.Ties),
		plain(at(0), at(40*ms), at(40*ms)).For("on-time").As(kit.Ties),
		crowd(3, 5).For("on-time"),

		plain(at(0).Cancelled(), at(10*ms)).For("cancel"),
		plain(at(0), b.Cancelled(), c, at(400*ms).Deadline(400*ms), at(410*ms)).For("cancel"),
		plain(at(0), b.CancelAt(50*ms)).For("cancel"),
		inLine(b.CancelAt(50*ms), c, d).For("cancel"),
		inLine(b, c.CauseAt(50*ms), d).For("cancel"),
		inLine(b, c, d.CancelAt(50*ms)).For("cancel"),
		inLine(b.CancelAhead(50*ms), c, d.CancelAhead(40*ms)).For("cancel"),
		inLine(b, c.CancelAt(150*ms), d.Deadline(250*ms)).For("cancel"),
		inLine(b.CancelAt(40*ms), c.CancelAt(50*ms), d).For("cancel"),
		inLine(b.CancelAt(50*ms), c.CancelAt(50*ms), d.CancelAt(50*ms)).And(at(900 * ms).Times(2)...).For("cancel"),
		plain(at(0), b.Deadline(50*ms), at(70*ms), at(600*ms).Deadline(601*ms)).For("cancel"),
		// Each deadline can be met, if only just, so no call may give up.
		plain(at(0).Deadline(ms), b.Deadline(101*ms), at(110*ms).Deadline(201*ms)).For("on-time"),
		plain(at(0), b.CancelAt(100*ms), c, at(100*ms)).For("cancel").As(kit.Ties),
		// A lone waiter leaves at its turn, and another as it arrives.
		plain(at(0), b.CancelAt(100*ms), at(500*ms), at(510*ms).CancelAt(510*ms), at(900*ms)).
			For("cancel").As(kit.Ties),
		// Two who arrived together leave one after the other.
		plain(at(0), b.CancelAt(50*ms), b.CancelAt(60*ms)).For("cancel").As(kit.Ties),
		kit.Of(spaced(Slowest), at(0), b.CancelAt(777*time.Second+ms), c.CancelAt(1333*ms)).For("cancel"),

		// These try arithmetic, which no pause can change, so they run once.
		crowd(7, 9).For("on-time").As(kit.Once),
		crowd(0.3, 3).For("on-time").As(kit.Once),
		crowd(Slowest, 6).For("on-time").As(kit.Once),
		crowd(Fastest, 4).For("on-time").As(kit.Once),
		kit.Of(spaced(7919), at(0), at(120*us), next).For("on-time").As(kit.Once),
		// The shortest waits that the slack does not excuse, and arrivals just after a turn.
		plain(at(0), at(100*ms-4*us), at(200*ms+4*us), at(300*ms), at(400*ms-40*us)).For(early).As(kit.Once),
		// Each idle spell turns a 32-bit count of nanoseconds, microseconds or milliseconds negative.
		plain(at(0), at(3*time.Second), next, at(50*time.Minute), next, at(30*day), next).For("on-time").As(kit.Once),
		// A long line finds a buffer that was assumed to be enough, and a slow one a cap on the wait.
		crowd(0.0013, 270).For(early).As(kit.Once),
		crowd(7, 10_001).For("on-time").As(kit.Once),
	}
}

// InvalidRateCases are the cases of bad-args that configure a kata with each kind of invalid rate.
func InvalidRateCases[C any](with func(Rate) C) (cases []kit.Case[C, struct{}]) {
	for _, rate := range []float64{0, -1, math.NaN(), math.Inf(1), math.Inf(-1)} {
		cases = append(cases, kit.Of[C, struct{}](with(Rate(rate))).For("bad-args"))
	}
	return cases
}
