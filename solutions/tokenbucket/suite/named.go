package tokenbucket

import (
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/solutions/internal/bucket"
	"example.com/inflight/solutions/internal/callers"
)

const (
	us  = time.Microsecond
	ms  = time.Millisecond
	sec = time.Second
	day = 24 * time.Hour
	// next, as a time of arrival, is the moment that the previous caller returns.
	next = -1
)

func wait(at time.Duration, tokens int) callers.Caller { return arrive(at, ask{tokens: tokens}) }

func allow(at time.Duration, tokens int) callers.Caller { return arrive(at, ask{tokens, true}) }

func arrive(at time.Duration, a ask) callers.Caller {
	if at == next {
		return callers.Next().With(a.arg())
	}
	return callers.At(at).With(a.arg())
}

func of(capacity int, perSecond float64, all ...callers.Caller) scenario {
	return callers.Of(config{Config: bucket.Config{Capacity: capacity, PerSecond: perSecond}}, all...)
}

// drained is a scenario whose first caller empties the bucket.
func drained(capacity int, perSecond float64, all ...callers.Caller) scenario {
	return of(capacity, perSecond, wait(0, capacity)).And(all...)
}

// teaching has a burst, a large request that a small one may not pass, and Allow both ways.
var teaching = of(3, 10, wait(0, 2), wait(20*ms, 3), wait(50*ms, 1), allow(150*ms, 1), allow(450*ms, 1))

var grants = []sim.Named[scenario]{
	{For: "burst", Scenario: of(3, 10, wait(0, 3))},
	{For: "burst", Scenario: of(3, 10, allow(0, 3))},
	{For: "burst", Scenario: of(3, 0.001, wait(0, 1).Times(3)...)},

	{For: "rate", Scenario: drained(2, 10, wait(next, 1), wait(next, 2))},
	{For: "rate", Ties: true, Scenario: of(2, 10, wait(0, 1).Times(4)...)},
	// Idleness earns a full bucket and no more, whether or not it was full already.
	{For: "rate", Scenario: of(2, 10, wait(sec, 2), wait(next, 2), wait(next, 1))},
	{For: "rate", Scenario: drained(2, 10, wait(time.Hour, 1).Times(5)...)},
	{For: "rate", Scenario: of(3, 10, wait(0, 1), wait(190*ms, 3), wait(next, 1))},
	{For: "rate", Scenario: drained(1, 3, wait(next, 1).Times(7)...)},
	{For: "rate", Scenario: drained(4, 10_000, wait(next, 1), wait(next, 4), wait(0, 3))},
	// At the slowest rate, a sliver of a token that is forgiven is a long time.
	{For: "rate", Scenario: drained(1, 0.001, wait(1000*sec-5*us, 1))},

	{For: "on-time", Scenario: drained(3, 10, wait(140*ms, 1), wait(210*ms, 1), wait(250*ms, 2))},
	{For: "on-time", Scenario: drained(5, 7, wait(10*ms, 2).Every(10*ms, 4)...)},
	{For: "on-time", Scenario: drained(2, 0.3, wait(sec, 1), wait(2*sec, 2), wait(time.Minute, 2), wait(next, 1))},
	{For: "on-time", Scenario: drained(2, 2.5, wait(30*ms, 1), allow(170*ms, 1), wait(next, 1), wait(3*sec, 2))},
	{For: "on-time", Scenario: drained(3, 0.001, wait(sec, 1), wait(2*sec, 3))},
	// What each refusal rounds away adds up, and a refusal is owed no slack.
	{For: "on-time", Scenario: drained(1, 100, allow(100*us+900, 1).Every(100*us+900, 12)...).And(wait(2*ms, 1))},
	// A fraction must survive beside thousands of whole tokens.
	{For: "on-time", Scenario: of(10_000, 0.3, wait(0, 2), wait(sec, 1), wait(2*sec, 10_000), wait(next, 1))},
	// Nanoseconds times the rate overflow an int64 in the end.
	{For: "on-time", Scenario: drained(2, 10_000, wait(3*time.Hour, 2), wait(15*day, 2), wait(100*day, 2), wait(next, 1))},
	// A deadline that can only just be met is no reason to fail.
	{For: "on-time", Scenario: drained(2, 10, wait(10*ms, 1).Deadline(100*ms+10*us), wait(20*ms, 2).Deadline(300*ms+10*us), wait(sec, 2).Deadline(sec+10*us))},

	{For: "fifo", Scenario: drained(5, 10, wait(10*ms, 5)).And(wait(50*ms, 1).Every(100*ms, 4)...)},
	{For: "fifo", Scenario: drained(1, 10, wait(ms, 1).Every(ms, 8)...)},
	// A newcomer arrives just as the first in line is served.
	{For: "fifo", Ties: true, Scenario: drained(2, 10, wait(10*ms, 1), wait(20*ms, 2), wait(100*ms, 1), allow(100*ms, 1))},

	{For: "allow", Scenario: of(3, 10, allow(0, 2), allow(10*ms, 2), allow(20*ms, 1), allow(30*ms, 1))},
	{For: "allow", Scenario: drained(2, 10, allow(60*ms, 1), allow(140*ms, 1), allow(210*ms, 1), allow(299*ms, 1), allow(301*ms, 1))},
	{For: "allow", Scenario: drained(3, 10, wait(10*ms, 3), allow(150*ms, 1), allow(450*ms, 1))},
	{For: "allow", Scenario: of(2, 10, allow(sec, 2), allow(next, 1), allow(2*sec, 2), allow(next, 1))},
	{For: "allow", Scenario: of(1, 0.001, allow(0, 1), allow(1000*sec-5*us, 1), allow(1000*sec+5*us, 1))},
	{For: "allow", Ties: true, Scenario: drained(5, 10, wait(sec, 1), allow(sec, 1))},
	{For: "allow", Scenario: drained(5, 10, allow(sec, 1).Times(4)...)},
	{For: "allow", Ties: true, Scenario: of(2, 10, allow(0, 2), allow(0, 2), wait(0, 1))},
	{For: "allow", Ties: true, Scenario: of(4, 10, wait(0, 1), wait(0, 1), allow(0, 1))},

	{For: "on-time", Large: true, Scenario: drained(10_000, 0.001, wait(next, 10_000), wait(next, 1))},
	{For: "on-time", Large: true, Scenario: drained(10_000, 7_000, wait(ms, 9_999), wait(2*ms, 1), allow(time.Hour, 10_000), allow(next, 1))},
	// A long line finds a hidden cap on the waiters, and a long chain an error that adds up.
	{For: "fifo", Large: true, Scenario: drained(1, 3, wait(ms, 1).Every(ms, 270)...)},
	{For: "on-time", Large: true, Scenario: drained(1, 0.3, wait(ms, 1).Every(ms/10, 10_000)...)},
	{For: "rate", Large: true, Scenario: drained(2, 7, wait(next, 1).Times(300)...)},
}

var cancellations = []sim.Named[scenario]{
	{For: "cancel", Scenario: of(2, 10, wait(0, 2).Cancelled(), wait(10*ms, 2))},
	{For: "cancel", Scenario: drained(2, 10, wait(10*ms, 2).CancelAt(150*ms))},
	{For: "cancel", Scenario: drained(3, 10, wait(10*ms, 3).CauseAt(150*ms), allow(next, 1), wait(next, 2))},
	{For: "cancel", Scenario: drained(3, 10, wait(10*ms, 3).Deadline(150*ms), wait(160*ms, 2).Deadline(201*ms))},
	{For: "cancel", Scenario: drained(2, 10, wait(10*ms, 2), wait(20*ms, 1).Cancelled(), wait(30*ms, 1).Deadline(sec))},
	// A deadline that has passed takes nothing, and a cancellation after the grant gives nothing back.
	{For: "cancel", Scenario: of(2, 10, wait(10*ms, 2).Deadline(10*ms), wait(20*ms, 2).CancelAt(30*ms), wait(40*ms, 2).CancelAt(230*ms), wait(240*ms, 1))},
	// The first in line, one in the middle, the last, and two that are each the last in their turn.
	{For: "cancel", Scenario: drained(5, 10, wait(10*ms, 5).CancelAt(50*ms), wait(20*ms, 1))},
	{For: "cancel", Scenario: drained(5, 10,
		wait(10*ms, 5).CancelAhead(450*ms), wait(20*ms, 2), wait(30*ms, 2), wait(460*ms, 5), wait(470*ms, 2))},
	{For: "cancel", Scenario: drained(2, 10, wait(10*ms, 2), wait(20*ms, 2).CancelAt(50*ms), wait(30*ms, 2), wait(60*ms, 2), allow(2*sec, 2), wait(next, 1))},
	{For: "cancel", Scenario: drained(2, 10, wait(10*ms, 1), wait(20*ms, 2).CancelAhead(50*ms), wait(60*ms, 1))},
	{For: "cancel", Scenario: drained(2, 3, wait(10*ms, 2).CancelAt(60*ms), wait(20*ms, 2).CancelAt(50*ms), wait(70*ms, 1))},
	// If the large request at the back, or a newcomer, moves into the gap, those between are late.
	{For: "cancel", Scenario: drained(5, 10, wait(10*ms, 1), wait(20*ms, 1).CancelAt(60*ms), wait(30*ms, 1), wait(40*ms, 1), wait(50*ms, 5), wait(70*ms, 5))},
	{For: "cancel", Scenario: drained(5, 10, wait(10*ms, 1).CancelAt(60*ms), wait(20*ms, 1), wait(30*ms, 1), wait(40*ms, 5), wait(70*ms, 5))},
	// A cancellation ties with the grant, with nobody behind and with somebody.
	{For: "cancel", Ties: true, Scenario: of(1, 10, wait(0, 1), wait(next, 1).CancelAt(100*ms), wait(next, 1))},
	{For: "cancel", Ties: true, Scenario: drained(1, 10, wait(10*ms, 1).CancelAt(100*ms), wait(20*ms, 1))},
	// A cancellation lands between a look at the context and the wait that follows.
	{For: "cancel", Ties: true, Scenario: drained(1, 10, wait(10*ms, 1).CancelAt(10*ms))},

	{For: "many-cancels", Scenario: drained(10, 1, wait(ms, 10).CancelAt(3*ms), wait(2*ms, 1).CancelAt(5*ms), wait(4*ms, 1), wait(6*ms, 4))},
	{For: "many-cancels", Scenario: drained(3, 10, wait(ms, 3).CancelAt(10*ms), wait(2*ms, 3).CancelAt(10*ms), wait(3*ms, 3), wait(20*ms, 3), wait(30*ms, 3), wait(40*ms, 3))},
}

// heldUp are the scenarios of stalls. Half a second passes while one goroutine stands still, and a caller
// takes tokens just before it goes on. If it then turns the bucket's clock back, the last caller gets them again.
var heldUp = []scenario{
	of(3, 10, allow(0, 1), allow(450*ms, 2), allow(550*ms, 3)),
	of(3, 10, wait(0, 1), wait(450*ms, 2), wait(550*ms, 3)),
	// Here it is whatever wakes at 100ms to serve the waiter.
	drained(3, 10, wait(10*ms, 1), wait(550*ms, 2), wait(650*ms, 3)),
}

func named() []sim.Named[scenario] {
	all := append(grants, cancellations...)
	for _, s := range heldUp {
		s.Config.heldUp = true
		all = append(all, sim.Named[scenario]{For: "stalls", Only: true, Ties: true, Stall: 500 * ms, Scenario: s})
	}
	invalid := func(s scenario) { all = append(all, sim.Named[scenario]{For: "bad-args", Only: true, Scenario: s}) }
	for _, c := range bucket.InvalidConfigs {
		invalid(callers.Of(config{Config: c}))
	}
	// An invalid call does not wait for its turn to be refused.
	invalid(drained(3, 10, wait(10*ms, 3), wait(20*ms, 4), wait(30*ms, 0), wait(40*ms, 1)))
	// The calls that follow show whether an invalid one took tokens, or added any.
	for _, tokens := range []int{4, 0, -1, 1<<40 + 1} {
		for _, call := range []callers.Caller{wait(10*ms, tokens), allow(10*ms, tokens)} {
			invalid(of(3, 10, wait(0, 1), call, wait(20*ms, 2), wait(next, 1)))
		}
	}
	return all
}
