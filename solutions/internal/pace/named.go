package pace

import (
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/solutions/internal/callers"
)

// Scenarios are those of every kata that can space its callers evenly. spaced
// configures it to do so, and early names its rule against starting too soon.
func Scenarios[C callers.Config[C]](early string, spaced func(Rate) C) []sim.Named[callers.Scenario[C]] {
	const (
		us  = time.Microsecond
		ms  = time.Millisecond
		day = 24 * time.Hour
	)
	at, next := callers.At, callers.Next()
	plain := func(all ...callers.Caller) callers.Scenario[C] { return callers.Of(spaced(Plain), all...) }
	crowd := func(rate Rate, n int) callers.Scenario[C] { return callers.Of(spaced(rate), at(0).Times(n)...) }
	// inLine has a caller at 0 and three who wait behind it, and then one who comes after them.
	inLine := func(b, c, d callers.Caller) callers.Scenario[C] { return plain(at(0), b, c, d, at(60*ms)) }
	b, c, d := at(10*ms), at(20*ms), at(30*ms)

	return []sim.Named[callers.Scenario[C]]{
		{For: early, Scenario: plain(at(0), next, next)},
		{For: early, Ties: true, Scenario: crowd(Plain, 3)},
		{For: early, Scenario: plain(at(0)).And(at(1050 * ms).Times(4)...)},
		{For: "on-time", Scenario: plain(at(0), at(37*ms), at(163*ms), at(451*ms), at(550*ms))},
		{For: early, Scenario: plain(at(1234 * ms).Times(3)...).And(at(60 * day).Times(3)...)},
		{For: early, Ties: true, Scenario: plain(at(0), at(50*ms), at(100*ms), at(200*ms))},
		{For: "on-time", Ties: true, Scenario: plain(at(0), at(40*ms), at(40*ms))},
		{For: "on-time", Scenario: crowd(3, 5)},

		{For: "cancel", Scenario: plain(at(0).Cancelled(), at(10*ms))},
		{For: "cancel", Scenario: plain(at(0), b.Cancelled(), c, at(400*ms).Deadline(400*ms), at(410*ms))},
		{For: "cancel", Scenario: plain(at(0), b.CancelAt(50*ms))},
		{For: "cancel", Scenario: inLine(b.CancelAt(50*ms), c, d)},
		{For: "cancel", Scenario: inLine(b, c.CauseAt(50*ms), d)},
		{For: "cancel", Scenario: inLine(b, c, d.CancelAt(50*ms))},
		{For: "cancel", Scenario: inLine(b.CancelAhead(50*ms), c, d.CancelAhead(40*ms))},
		{For: "cancel", Scenario: inLine(b, c.CancelAt(150*ms), d.Deadline(250*ms))},
		{For: "cancel", Scenario: inLine(b.CancelAt(40*ms), c.CancelAt(50*ms), d)},
		{For: "cancel", Scenario: inLine(b.CancelAt(50*ms), c.CancelAt(50*ms), d.CancelAt(50*ms)).And(at(900 * ms).Times(2)...)},
		{For: "cancel", Scenario: plain(at(0), b.Deadline(50*ms), at(70*ms), at(600*ms).Deadline(601*ms))},
		// Each deadline can be met, if only just, so no call may give up.
		{For: "on-time", Scenario: plain(at(0).Deadline(ms), b.Deadline(101*ms), at(110*ms).Deadline(201*ms))},
		{For: "cancel", Ties: true, Scenario: plain(at(0), b.CancelAt(100*ms), c, at(100*ms))},
		// A lone waiter leaves at its turn, and another as it arrives.
		{For: "cancel", Ties: true, Scenario: plain(
			at(0), b.CancelAt(100*ms), at(500*ms), at(510*ms).CancelAt(510*ms), at(900*ms))},
		// Two who arrived together leave one after the other.
		{For: "cancel", Ties: true, Scenario: plain(at(0), b.CancelAt(50*ms), b.CancelAt(60*ms))},
		{For: "cancel", Scenario: callers.Of(spaced(Slowest), at(0), b.CancelAt(777*time.Second+ms), c.CancelAt(1333*ms))},

		// These try arithmetic, which no pause can change, so they run once.
		{For: "on-time", Large: true, Scenario: crowd(7, 9)},
		{For: "on-time", Large: true, Scenario: crowd(0.3, 3)},
		{For: "on-time", Large: true, Scenario: crowd(Slowest, 6)},
		{For: "on-time", Large: true, Scenario: crowd(Fastest, 4)},
		{For: "on-time", Large: true, Scenario: callers.Of(spaced(7919), at(0), at(120*us), next)},
		// The shortest waits that the slack does not excuse, and arrivals just after a turn.
		{For: early, Large: true, Scenario: plain(at(0), at(100*ms-4*us), at(200*ms+4*us), at(300*ms), at(400*ms-40*us))},
		// Each idle spell turns a 32-bit count of nanoseconds, microseconds or milliseconds negative.
		{For: "on-time", Large: true, Scenario: plain(at(0), at(3*time.Second), next, at(50*time.Minute), next, at(30*day), next)},
		// A long line finds a buffer that was assumed to be enough, and a slow one a cap on the wait.
		{For: early, Large: true, Scenario: crowd(0.0013, 270)},
		{For: "on-time", Large: true, Scenario: crowd(7, 10_001)},
	}
}

// Refusals are the scenarios of bad-args.
func Refusals[C callers.Config[C]](invalid ...C) []sim.Named[callers.Scenario[C]] {
	named := make([]sim.Named[callers.Scenario[C]], len(invalid))
	for i, config := range invalid {
		named[i] = sim.Named[callers.Scenario[C]]{For: "bad-args", Only: true, Scenario: callers.Of(config)}
	}
	return named
}

// AtInvalidRates makes a configuration with each kind of invalid rate.
func AtInvalidRates[C any](with func(Rate) C) []C {
	var configs []C
	for _, rate := range invalidRates {
		configs = append(configs, with(rate))
	}
	return configs
}
