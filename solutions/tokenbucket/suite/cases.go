package tokenbucket

import (
	"slices"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/bucket"
)

const (
	us  = time.Microsecond
	ms  = time.Millisecond
	sec = time.Second
	day = 24 * time.Hour
	// next, as a time of arrival, is the moment that the previous caller returns.
	next = -1
)

func wait(at time.Duration, tokens int) actor { return arrive(at, ask{tokens: tokens}) }

func allow(at time.Duration, tokens int) actor { return arrive(at, ask{tokens, true}) }

func arrive(at time.Duration, a ask) actor {
	if at == next {
		return kit.Next[ask]().With(a)
	}
	return kit.At[ask](at).With(a)
}

func of(capacity int, perSecond float64, all ...actor) scenario {
	return kit.Of(config{bucket.Config{Capacity: capacity, PerSecond: perSecond}}, all...)
}

// drained is a scenario whose first caller empties the bucket.
func drained(capacity int, perSecond float64, all ...actor) scenario {
	return of(capacity, perSecond, wait(0, capacity)).And(all...)
}

// teaching has a burst, a large request that a small one may not pass, and Allow both ways.
var teaching = of(3, 10, wait(0, 2), wait(20*ms, 3), wait(50*ms, 1), allow(150*ms, 1), allow(450*ms, 1))

var grants = []kit.Case[config, ask]{
	of(3, 10, wait(0, 3)).For("burst"),
	of(3, 10, allow(0, 3)).For("burst"),
	of(3, 0.001, wait(0, 1).Times(3)...).For("burst"),

	drained(2, 10, wait(next, 1), wait(next, 2)).For("rate"),
	of(2, 10, wait(0, 1).Times(4)...).For("rate").As(kit.Ties),
	// Idleness earns a full bucket and no more, whether or not it was full already.
	of(2, 10, wait(sec, 2), wait(next, 2), wait(next, 1)).For("rate"),
	drained(2, 10, wait(time.Hour, 1).Times(5)...).For("rate"),
	of(3, 10, wait(0, 1), wait(190*ms, 3), wait(next, 1)).For("rate"),
	drained(1, 3, wait(next, 1).Times(7)...).For("rate"),
	drained(4, 10_000, wait(next, 1), wait(next, 4), wait(0, 3)).For("rate"),
	// At the slowest rate, a sliver of a token that is forgiven is a long time.
	drained(1, 0.001, wait(1000*sec-5*us, 1)).For("rate"),

	drained(3, 10, wait(140*ms, 1), wait(210*ms, 1), wait(250*ms, 2)).For("on-time"),
	drained(5, 7, wait(10*ms, 2).Every(10*ms, 4)...).For("on-time"),
	drained(2, 0.3, wait(sec, 1), wait(2*sec, 2), wait(time.Minute, 2), wait(next, 1)).For("on-time"),
	drained(2, 2.5, wait(30*ms, 1), allow(170*ms, 1), wait(next, 1), wait(3*sec, 2)).For("on-time"),
	drained(3, 0.001, wait(sec, 1), wait(2*sec, 3)).For("on-time"),
	// What each refusal rounds away adds up, and a refusal is owed no slack.
	drained(1, 100, allow(100*us+900, 1).Every(100*us+900, 12)...).And(wait(2*ms, 1)).For("on-time"),
	// A fraction must survive beside thousands of whole tokens.
	of(10_000, 0.3, wait(0, 2), wait(sec, 1), wait(2*sec, 10_000), wait(next, 1)).For("on-time"),
	// Nanoseconds times the rate overflow an int64 in the end.
	drained(2, 10_000, wait(3*time.Hour, 2), wait(15*day, 2), wait(100*day, 2), wait(next, 1)).For("on-time"),
	// A deadline that can only just be met is no reason to fail.
	drained(2, 10, wait(10*ms, 1).Deadline(100*ms+10*us), wait(20*ms, 2).Deadline(300*ms+10*us),
		wait(sec, 2).Deadline(sec+10*us)).For("on-time"),

	drained(5, 10, wait(10*ms, 5)).And(wait(50*ms, 1).Every(100*ms, 4)...).For("fifo"),
	drained(1, 10, wait(ms, 1).Every(ms, 8)...).For("fifo"),
	// A newcomer arrives just as the first in line is served.
	drained(2, 10, wait(10*ms, 1), wait(20*ms, 2), wait(100*ms, 1), allow(100*ms, 1)).For("fifo").As(kit.Ties),

	of(3, 10, allow(0, 2), allow(10*ms, 2), allow(20*ms, 1), allow(30*ms, 1)).For("allow"),
	drained(2, 10, allow(60*ms, 1), allow(140*ms, 1), allow(210*ms, 1), allow(299*ms, 1), allow(301*ms, 1)).
		For("allow"),
	drained(3, 10, wait(10*ms, 3), allow(150*ms, 1), allow(450*ms, 1)).For("allow"),
	of(2, 10, allow(sec, 2), allow(next, 1), allow(2*sec, 2), allow(next, 1)).For("allow"),
	of(1, 0.001, allow(0, 1), allow(1000*sec-5*us, 1), allow(1000*sec+5*us, 1)).For("allow"),
	drained(5, 10, wait(sec, 1), allow(sec, 1)).For("allow").As(kit.Ties),
	drained(5, 10, allow(sec, 1).Times(4)...).For("allow"),
	of(2, 10, allow(0, 2), allow(0, 2), wait(0, 1)).For("allow").As(kit.Ties),
	of(4, 10, wait(0, 1), wait(0, 1), allow(0, 1)).For("allow").As(kit.Ties),
	of(3, 10, wait(0, 1), wait(0, 1), allow(0, 1)).For("allow").As(kit.Ties),

	drained(10_000, 0.001, wait(next, 10_000), wait(next, 1)).For("on-time").As(kit.Once),
	drained(10_000, 7_000, wait(ms, 9_999), wait(2*ms, 1), allow(time.Hour, 10_000), allow(next, 1)).
		For("on-time").As(kit.Once),
	// A long line finds a hidden cap on the waiters, and a long chain an error that adds up.
	drained(1, 3, wait(ms, 1).Every(ms, 270)...).For("fifo").As(kit.Once),
	drained(1, 0.3, wait(ms, 1).Every(ms/10, 10_000)...).For("on-time").As(kit.Once),
	drained(2, 7, wait(next, 1).Times(300)...).For("rate").As(kit.Once),
}

var cancellations = []kit.Case[config, ask]{
	of(2, 10, wait(0, 2).Cancelled(), wait(10*ms, 2)).For("cancel"),
	drained(2, 10, wait(10*ms, 2).CancelAt(150*ms)).For("cancel"),
	drained(3, 10, wait(10*ms, 3).CauseAt(150*ms), allow(next, 1), wait(next, 2)).For("cancel"),
	drained(3, 10, wait(10*ms, 3).Deadline(150*ms), wait(160*ms, 2).Deadline(201*ms)).For("cancel"),
	drained(2, 10, wait(10*ms, 2), wait(20*ms, 1).Cancelled(), wait(30*ms, 1).Deadline(sec)).For("cancel"),
	// A deadline that has passed takes nothing, and a cancellation after the grant gives nothing back.
	of(2, 10, wait(10*ms, 2).Deadline(10*ms), wait(20*ms, 2).CancelAt(30*ms), wait(40*ms, 2).CancelAt(230*ms),
		wait(240*ms, 1)).For("cancel"),
	// The first in line, one in the middle, the last, and two that are each the last in their turn.
	drained(5, 10, wait(10*ms, 5).CancelAt(50*ms), wait(20*ms, 1)).For("cancel"),
	drained(5, 10,
		wait(10*ms, 5).CancelAhead(450*ms), wait(20*ms, 2), wait(30*ms, 2), wait(460*ms, 5), wait(470*ms, 2)).
		For("cancel"),
	drained(2, 10, wait(10*ms, 2), wait(20*ms, 2).CancelAt(50*ms), wait(30*ms, 2), wait(60*ms, 2), allow(2*sec, 2),
		wait(next, 1)).For("cancel"),
	drained(2, 10, wait(10*ms, 1), wait(20*ms, 2).CancelAhead(50*ms), wait(60*ms, 1)).For("cancel"),
	drained(2, 3, wait(10*ms, 2).CancelAt(60*ms), wait(20*ms, 2).CancelAt(50*ms), wait(70*ms, 1)).For("cancel"),
	// If the large request at the back, or a newcomer, moves into the gap, those between are late.
	drained(5, 10, wait(10*ms, 1), wait(20*ms, 1).CancelAt(60*ms), wait(30*ms, 1), wait(40*ms, 1), wait(50*ms, 5),
		wait(70*ms, 5)).For("cancel"),
	drained(5, 10, wait(10*ms, 1).CancelAt(60*ms), wait(20*ms, 1), wait(30*ms, 1), wait(40*ms, 5),
		wait(70*ms, 5)).For("cancel"),
	// A cancellation ties with the grant, with nobody behind and with somebody.
	of(1, 10, wait(0, 1), wait(next, 1).CancelAt(100*ms), wait(next, 1)).For("cancel").As(kit.Ties),
	drained(1, 10, wait(10*ms, 1).CancelAt(100*ms), wait(20*ms, 1)).For("cancel").As(kit.Ties),
	// A cancellation lands between a look at the context and the wait that follows.
	drained(1, 10, wait(10*ms, 1).CancelAt(10*ms)).For("cancel").As(kit.Ties),

	drained(10, 1, wait(ms, 10).CancelAt(3*ms), wait(2*ms, 1).CancelAt(5*ms), wait(4*ms, 1), wait(6*ms, 4)).
		For("many-cancels"),
	drained(3, 10, wait(ms, 3).CancelAt(10*ms), wait(2*ms, 3).CancelAt(10*ms), wait(3*ms, 3), wait(20*ms, 3),
		wait(30*ms, 3), wait(40*ms, 3)).For("many-cancels"),
}

// heldUp are the scenarios of stalls. Half a second passes while one goroutine stands still, and a caller
// takes tokens just before it goes on. If it then turns the bucket's clock back, the last caller gets them again.
var heldUp = []scenario{
	of(3, 10, allow(0, 1), allow(450*ms, 2), allow(550*ms, 3)),
	of(3, 10, wait(0, 1), wait(450*ms, 2), wait(550*ms, 3)),
	// Here it is whatever wakes at 100ms to serve the waiter.
	drained(3, 10, wait(10*ms, 1), wait(550*ms, 2), wait(650*ms, 3)),
}

func cases() []kit.Case[config, ask] {
	all := append(slices.Concat(grants, cancellations), teaching.For("fifo").As(kit.Teaching))
	for _, s := range heldUp {
		s.Stall = 500 * ms
		all = append(all, s.For("stalls").As(kit.Ties))
	}
	for _, c := range bucket.InvalidConfigs {
		all = append(all, of(c.Capacity, c.PerSecond).For("bad-args"))
	}
	// An invalid call does not wait for its turn to be refused.
	all = append(all, drained(3, 10, wait(10*ms, 3), wait(20*ms, 4), wait(30*ms, 0), wait(40*ms, 1)).For("bad-args"))
	// The calls that follow show whether an invalid one took tokens, or added any.
	// Those before it show whether the bucket was right until then, and leave it with two.
	for _, tokens := range []int{4, 0, -1, 1<<40 + 1} {
		for _, call := range []actor{wait(310*ms, tokens), allow(310*ms, tokens)} {
			s := of(3, 10, wait(0, 3), wait(next, 1), call, wait(320*ms, 2), wait(next, 1))
			all = append(all, s.For("bad-args"))
		}
	}
	return all
}
