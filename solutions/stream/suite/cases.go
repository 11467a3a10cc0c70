package stream

import (
	"context"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/tasks"
)

var (
	of      = kit.Of[call, search]
	lasting = tasks.Lasting[search]
	// blocked is an item that the source takes two days to find.
	blocked    = lasts(10 * ms).With(search{48 * time.Hour})
	slowToStop = lasts(50*ms).Reacts(kit.ReturnCtxErr, 20*ms)
)

func lasts(takes time.Duration) item         { return item{}.Runs(takes) }
func many(n int, takes time.Duration) []item { return lasts(takes).Times(n) }
func fails(after time.Duration) item         { return lasts(after).Fails() }
func stubborn(takes time.Duration) item      { return lasts(takes).Reacts(kit.Ignore, 0) }
func yielding(takes time.Duration) item      { return lasts(takes).Reacts(kit.ReturnNil, 0) }

func ends(kind kit.CancelKind, at time.Duration) kit.Cancel { return kit.Cancel{Kind: kind, At: at} }
func cancelAt(at time.Duration) kit.Cancel                  { return ends(kit.ByCancel, at) }

var cases = []kit.Case[call, search]{
	of(call{Limit: 3}, lasting(30, 20, 10)...).For("order"),
	of(call{Limit: 2}).For("order"),
	of(call{Limit: 3, Consuming: 20 * ms}, lasting(10, 10, 15, 10)...).For("order"),
	of(call{Limit: 2, NilFirst: true}, many(3, 10*ms)...).For("order"),
	of(call{Limit: 2}, lasting(10)...).And(blocked).For("order"),
	of(call{Limit: 1, Consuming: 48 * time.Hour}, many(3, 10*ms)...).For("order"),
	of(call{Limit: 2}, many(4, 0)...).For("order").As(kit.Ties),
	of(call{Limit: 2, RangeAt: 20 * ms}, many(3, 10*ms)...).For("lazy"),
	of(call{Limit: 2, RangeAt: 20 * ms, Dropped: true}, many(3, 10*ms)...).For("lazy"),
	of(call{Limit: 2}, lasting(10, 50, 20, 10, 10)...).For("keeps-busy"),
	of(call{Limit: 8}, lasts(13370*time.Microsecond), lasts(48*time.Hour), lasts(7*ms)).For("keeps-busy"),
	of(call{Limit: 1, Consuming: 30 * ms}, lasting(10, 10, 0, 10)...).For("limit"),
	of(call{Limit: 2}, many(5, 10*ms)...).For("limit").As(kit.Ties),
	of(call{Limit: 1, Consuming: 50 * ms}, many(12, ms)...).For("backpressure"),
	of(call{Limit: 3}, append(lasting(1000), many(13, 10*ms)...)...).For("backpressure"),
	of(call{Limit: 8, Consuming: 50 * ms, BreakAfter: 3}, many(26, ms)...).For("backpressure"),

	of(call{Limit: 2}, fails(10*ms), lasts(80*ms)).For("fail-fast"),
	of(call{Limit: 2}, fails(10*ms), yielding(80*ms), lasts(0)).For("fail-fast").As(kit.Ties),
	of(call{Limit: 3}, lasts(30*ms), fails(10*ms), lasts(80*ms), lasts(10*ms)).For("fail-fast").As(kit.Ties),
	// A later item can fail before the goroutine of an earlier one has begun.
	of(call{Limit: 3}, lasts(10*ms), lasts(0), fails(0)).For("fail-fast").As(kit.Ties),
	of(call{Limit: 3, BreakOnError: true}, lasts(10*ms), fails(30*ms), fails(5*ms)).For("fail-fast"),
	of(call{Limit: 2}, lasts(10*ms), lasts(10*ms), fails(10*ms)).For("fail-fast"),
	of(call{Limit: 2}, lasts(20*ms), lasts(10*ms).FailsWith(context.Canceled), lasts(30*ms)).For("fail-fast"),
	of(call{Limit: 2}, lasts(20*ms), lasts(10*ms).FailsWith(context.DeadlineExceeded), lasts(30*ms)).For("fail-fast"),
	of(call{Limit: 2}, lasts(20*ms), lasts(10*ms).FailsWith(tasks.ErrWrapsEOF), lasts(30*ms)).For("fail-fast"),
	of(call{Limit: 2, Endless: true}, lasts(10*ms), fails(10*ms)).For("fail-fast"),
	of(call{Limit: 3, Consuming: 5 * ms}, fails(10*ms), lasts(time.Hour)).And(blocked).For("fail-fast"),

	of(call{Limit: 2, BreakAfter: 1}, lasting(10, 80, 10, 10)...).For("stop").As(kit.Ties),
	of(call{Limit: 2, Endless: true, BreakAfter: 2}, lasting(10, 10)...).For("stop"),
	of(call{Limit: 1, Endless: true, BreakAfter: 1}, lasting(10)...).For("stop"),
	of(call{Limit: 3, Consuming: 10 * ms, BreakAfter: 1}, lasting(20, 10, 10, 10)...).For("stop"),
	of(call{Limit: 3, BreakAfter: 2}, lasting(10, 20, 80)...).For("stop"),
	of(call{Limit: 2, BreakAfter: 1}, lasts(10*ms), fails(10*ms)).For("stop"),
	of(call{Limit: 3, BreakAfter: 1}, lasts(10*ms), lasts(time.Hour)).And(blocked).For("stop"),

	of(call{Limit: 2, Cancel: ends(kit.BeforeCall, 0)}, many(3, 10*ms)...).For("cancel"),
	of(call{Limit: 1, Cancel: ends(kit.ByDeadline, 0)}, many(2, 10*ms)...).For("cancel"),
	of(call{Limit: 2, Cancel: cancelAt(10 * ms)}, many(4, 10*ms)...).For("cancel").As(kit.Ties),
	// No call gives an error, so only the solution can tell that the sequence was cut short.
	of(call{Limit: 2, Cancel: ends(kit.AheadOfDeadline, 10*ms)}, yielding(80*ms), stubborn(20*ms),
		yielding(10*ms)).For("cancel").As(kit.Ties),
	of(call{Limit: 2, Cancel: ends(kit.ByDeadline, 15*ms)}, many(5, 10*ms)...).For("cancel"),
	of(call{Limit: 2, Endless: true, Cancel: ends(kit.ByDeadline, 15*ms)}).For("cancel"),
	of(call{Limit: 1, Endless: true, Cancel: cancelAt(15 * ms)}).For("cancel"),
	of(call{Limit: 2, Cancel: ends(kit.WithCause, 20*ms)}, lasting(10)...).And(blocked).For("cancel"),
	of(call{Limit: 2, Consuming: 30 * ms, Cancel: cancelAt(20 * ms)}, lasting(10, 80, 10, 10)...).For("cancel"),
	of(call{Limit: 2, NilFirst: true, Cancel: cancelAt(10 * ms)}, stubborn(20*ms), stubborn(20*ms)).For("cancel"),
	of(call{Limit: 3, Consuming: 30 * ms, Cancel: cancelAt(20 * ms)}, many(3, ms)...).For("cancel"),
	of(call{Limit: 2, RangeAt: 20 * ms, Cancel: cancelAt(10 * ms)}, many(3, 10*ms)...).For("cancel"),
	of(call{Limit: 1, Consuming: 30 * ms, BreakAfter: 1, Cancel: cancelAt(20 * ms)}, many(3, ms)...).For("cancel"),

	of(call{Limit: 3, BreakAfter: 1}, lasts(10*ms), slowToStop, stubborn(time.Hour)).For("no-leaks"),
	of(call{Limit: 2}, fails(10*ms), slowToStop).For("no-leaks"),
	of(call{Limit: 2, Cancel: cancelAt(10 * ms)}, lasts(50*ms), slowToStop).For("no-leaks"),
	of(call{Limit: 2}, fails(10*ms), stubborn(time.Hour)).For("no-leaks"),
	of(call{Limit: 2, Cancel: cancelAt(10 * ms)}, stubborn(time.Hour), lasts(50*ms)).For("no-leaks"),
	of(call{Limit: 2, Cancel: cancelAt(10 * ms)}, lasts(50*ms), stubborn(time.Hour)).For("no-leaks"),
	of(call{Limit: 1, Closing: 20 * ms, BreakAfter: 1}, many(10, 10*ms)...).For("no-leaks"),

	of(call{Limit: 0}, many(2, 10*ms)...).For("bad-args"),
	of(call{Limit: -1, BreakOnError: true}).And(blocked).For("bad-args"),

	of(call{Limit: 2}, lasting(10)...).And(blocked).For("prompt"),
	of(call{Limit: 4, Closing: time.Minute}, lasting(20, 10)...).For("prompt"),

	of(call{Limit: 3}, lasting(40, 10, 20, 10, 30)...).For("order").As(kit.Teaching),

	// A wide limit finds a hidden cap, and a long input a buffer that was assumed to be enough.
	of(call{Limit: 300}, many(310, 10*ms)...).For("keeps-busy").As(kit.Once),
	of(call{Limit: 10_000}, many(10_000, 10*ms)...).For("keeps-busy").As(kit.Once),
	of(call{Limit: 2}, many(1100, ms)...).For("order").As(kit.Once),
	of(call{Limit: 10_000}, lasting(30, 20, 10)...).For("keeps-busy").As(kit.Once),
}
