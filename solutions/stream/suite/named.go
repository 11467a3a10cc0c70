package stream

import (
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/solutions/internal/fanout"
)

type task = fanout.Task

func lasting(milliseconds ...int) []item     { return items(fanout.Lasting(milliseconds...)...) }
func many(n int, takes time.Duration) []item { return items(fanout.Many(n, takes)...) }
func lasts(takes time.Duration) task         { return task{Takes: takes} }
func fails(after time.Duration) task         { return task{Takes: after, Ending: fanout.Fail} }
func stubborn(takes time.Duration) task      { return task{Takes: takes, OnCancel: sim.Ignore} }
func yielding(takes time.Duration) task      { return task{Takes: takes, OnCancel: sim.ReturnNil} }
func cancelAt(at time.Duration) sim.Cancel   { return sim.Cancel{Kind: sim.Plain, At: at} }

// blocked is the items, followed by one that the source takes two days to find.
func blocked(first []item) []item {
	return append(first, item{Task: lasts(10 * ms), Delay: 48 * time.Hour})
}

var teaching = scenario{Limit: 3, Items: lasting(40, 10, 20, 10, 30)}

var scenarios = []sim.Named[scenario]{
	{For: "order", Scenario: scenario{Limit: 3, Items: lasting(30, 20, 10)}},
	{For: "order", Scenario: scenario{Limit: 2}},
	{For: "order", Scenario: scenario{Limit: 3, Items: lasting(10, 10, 15, 10), Consuming: 20 * ms}},
	{For: "order", Scenario: scenario{Limit: 2, Items: many(3, 10*ms), NilFirst: true}},
	{For: "order", Scenario: scenario{Limit: 2, Items: blocked(lasting(10))}},
	{For: "order", Scenario: scenario{Limit: 1, Items: many(3, 10*ms), Consuming: 48 * time.Hour}},
	{For: "order", Ties: true, Scenario: scenario{Limit: 2, Items: many(4, 0)}},
	{For: "lazy", Scenario: scenario{Limit: 2, Items: many(3, 10*ms), RangeAt: 20 * ms}},
	{For: "lazy", Scenario: scenario{Limit: 2, Items: many(3, 10*ms), RangeAt: 20 * ms, Dropped: true}},
	{For: "keeps-busy", Scenario: scenario{Limit: 2, Items: lasting(10, 50, 20, 10, 10)}},
	{For: "keeps-busy", Scenario: scenario{Limit: 8, Items: items(lasts(13370*time.Microsecond), lasts(48*time.Hour), lasts(7*ms))}},
	{For: "limit", Scenario: scenario{Limit: 1, Items: lasting(10, 10, 0, 10), Consuming: 30 * ms}},
	{For: "limit", Ties: true, Scenario: scenario{Limit: 2, Items: many(5, 10*ms)}},
	{For: "backpressure", Scenario: scenario{Limit: 1, Items: many(12, ms), Consuming: 50 * ms}},
	{For: "backpressure", Scenario: scenario{Limit: 3, Items: items(fanout.Then(13, lasts(time.Second))...)}},
	{For: "backpressure", Scenario: scenario{Limit: 8, Items: many(26, ms), Consuming: 50 * ms, BreakAfter: 3}},

	{For: "fail-fast", Scenario: scenario{Limit: 2, Items: items(fails(10*ms), lasts(80*ms))}},
	{For: "fail-fast", Ties: true, Scenario: scenario{Limit: 2,
		Items: items(fails(10*ms), yielding(80*ms), lasts(0))}},
	{For: "fail-fast", Ties: true, Scenario: scenario{Limit: 3, Items: items(lasts(30*ms), fails(10*ms), lasts(80*ms), lasts(10*ms))}},
	// A later item can fail before the goroutine of an earlier one has begun.
	{For: "fail-fast", Ties: true, Scenario: scenario{Limit: 3, Items: items(lasts(10*ms), lasts(0), fails(0))}},
	{For: "fail-fast", Scenario: scenario{Limit: 3, Items: items(lasts(10*ms), fails(30*ms), fails(5*ms)), BreakOnError: true}},
	{For: "fail-fast", Scenario: scenario{Limit: 2, Items: items(lasts(10*ms), lasts(10*ms), fails(10*ms))}},
	{For: "fail-fast", Scenario: scenario{Limit: 2, Items: items(lasts(20*ms), task{Takes: 10 * ms, Ending: fanout.FailCanceled}, lasts(30*ms))}},
	{For: "fail-fast", Scenario: scenario{Limit: 2, Items: items(lasts(20*ms), task{Takes: 10 * ms, Ending: fanout.FailTimedOut}, lasts(30*ms))}},
	{For: "fail-fast", Scenario: scenario{Limit: 2, Items: items(lasts(20*ms), task{Takes: 10 * ms, Ending: fanout.FailWrapped}, lasts(30*ms))}},
	{For: "fail-fast", Scenario: scenario{Limit: 2, Items: items(lasts(10*ms), fails(10*ms)), Endless: true}},
	{For: "fail-fast", Scenario: scenario{Limit: 3, Items: blocked(items(fails(10*ms), lasts(time.Hour))), Consuming: 5 * ms}},

	{For: "stop", Ties: true, Scenario: scenario{Limit: 2, Items: lasting(10, 80, 10, 10), BreakAfter: 1}},
	{For: "stop", Scenario: scenario{Limit: 2, Items: lasting(10, 10), Endless: true, BreakAfter: 2}},
	{For: "stop", Scenario: scenario{Limit: 1, Items: lasting(10), Endless: true, BreakAfter: 1}},
	{For: "stop", Scenario: scenario{Limit: 3, Items: lasting(20, 10, 10, 10), Consuming: 10 * ms, BreakAfter: 1}},
	{For: "stop", Scenario: scenario{Limit: 3, Items: lasting(10, 20, 80), BreakAfter: 2}},
	{For: "stop", Scenario: scenario{Limit: 2, Items: items(lasts(10*ms), fails(10*ms)), BreakAfter: 1}},
	{For: "stop", Scenario: scenario{Limit: 3, Items: blocked(items(lasts(10*ms), lasts(time.Hour))), BreakAfter: 1}},

	{For: "cancel", Scenario: scenario{Limit: 2, Items: many(3, 10*ms), Cancel: sim.Cancel{Kind: sim.Before}}},
	{For: "cancel", Scenario: scenario{Limit: 1, Items: many(2, 10*ms), Cancel: sim.Cancel{Kind: sim.Deadline}}},
	{For: "cancel", Ties: true, Scenario: scenario{Limit: 2, Items: many(4, 10*ms), Cancel: cancelAt(10 * ms)}},
	// No call gives an error, so only the solution can tell that the sequence was cut short.
	{For: "cancel", Ties: true, Scenario: scenario{Limit: 2,
		Items:  items(yielding(80*ms), stubborn(20*ms), yielding(10*ms)),
		Cancel: sim.Cancel{Kind: sim.AheadOfDeadline, At: 10 * ms}}},
	{For: "cancel", Scenario: scenario{Limit: 2, Items: many(5, 10*ms), Cancel: sim.Cancel{Kind: sim.Deadline, At: 15 * ms}}},
	{For: "cancel", Scenario: scenario{Limit: 2, Endless: true, Cancel: sim.Cancel{Kind: sim.Deadline, At: 15 * ms}}},
	{For: "cancel", Scenario: scenario{Limit: 1, Endless: true, Cancel: cancelAt(15 * ms)}},
	{For: "cancel", Scenario: scenario{Limit: 2, Items: blocked(lasting(10)), Cancel: sim.Cancel{Kind: sim.WithCause, At: 20 * ms}}},
	{For: "cancel", Scenario: scenario{Limit: 2, Items: lasting(10, 80, 10, 10), Consuming: 30 * ms, Cancel: cancelAt(20 * ms)}},
	{For: "cancel", Scenario: scenario{Limit: 2, Items: items(stubborn(20*ms), stubborn(20*ms)), NilFirst: true, Cancel: cancelAt(10 * ms)}},
	{For: "cancel", Scenario: scenario{Limit: 3, Items: many(3, ms), Consuming: 30 * ms, Cancel: cancelAt(20 * ms)}},
	{For: "cancel", Scenario: scenario{Limit: 2, Items: many(3, 10*ms), RangeAt: 20 * ms, Cancel: cancelAt(10 * ms)}},
	{For: "cancel", Scenario: scenario{Limit: 1, Items: many(3, ms), Consuming: 30 * ms, BreakAfter: 1, Cancel: cancelAt(20 * ms)}},

	{For: "no-leaks", Scenario: scenario{Limit: 3, Items: items(lasts(10*ms), task{Takes: 50 * ms, Cleanup: 20 * ms}, stubborn(time.Hour)), BreakAfter: 1}},
	{For: "no-leaks", Scenario: scenario{Limit: 2, Items: items(fails(10*ms), task{Takes: 50 * ms, Cleanup: 20 * ms})}},
	{For: "no-leaks", Scenario: scenario{Limit: 2, Items: items(lasts(50*ms), task{Takes: 50 * ms, Cleanup: 20 * ms}), Cancel: cancelAt(10 * ms)}},
	{For: "no-leaks", Scenario: scenario{Limit: 2, Items: items(fails(10*ms), stubborn(time.Hour))}},
	{For: "no-leaks", Scenario: scenario{Limit: 2, Items: items(stubborn(time.Hour), lasts(50*ms)), Cancel: cancelAt(10 * ms)}},
	{For: "no-leaks", Scenario: scenario{Limit: 2, Items: items(lasts(50*ms), stubborn(time.Hour)), Cancel: cancelAt(10 * ms)}},
	{For: "no-leaks", Scenario: scenario{Limit: 1, Items: many(10, 10*ms), Closing: 20 * ms, BreakAfter: 1}},

	{For: "bad-args", Only: true, Scenario: scenario{Limit: 0, Items: many(2, 10*ms)}},
	{For: "bad-args", Only: true, Scenario: scenario{Limit: -1, Items: blocked(nil), BreakOnError: true}},

	{For: "prompt", Only: true, Scenario: scenario{Limit: 2, Items: blocked(lasting(10))}},
	{For: "prompt", Only: true, Scenario: scenario{Limit: 4, Items: lasting(20, 10), Closing: time.Minute}},

	// A wide limit finds a hidden cap, and a long input a buffer that was assumed to be enough.
	{For: "keeps-busy", Large: true, Scenario: scenario{Limit: 300, Items: many(310, 10*ms)}},
	{For: "keeps-busy", Large: true, Scenario: scenario{Limit: 10_000, Items: many(10_000, 10*ms)}},
	{For: "order", Large: true, Scenario: scenario{Limit: 2, Items: many(1100, ms)}},
	{For: "keeps-busy", Large: true, Scenario: scenario{Limit: 10_000, Items: lasting(30, 20, 10)}},
}
