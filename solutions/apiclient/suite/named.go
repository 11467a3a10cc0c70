package apiclient

import (
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"slices"
	"syscall"
	"time"

	"example.com/inflight/grader/sim"
	bucket "example.com/inflight/solutions/internal/simbucket"
)

var errReset = errors.New("connection reset")

// teaching has a burst, a wait for a token, and a 429 whose path keeps its slot.
var teaching = client(2, 5, all(0, 2, script{ok(100 * ms)}, script{busy(seconds(1)).after(50 * ms), ok(100 * ms)}, script{ok(100 * ms)}, script{ok(100 * ms)}))

// each is a scenario of Gets that are far enough apart not to meet. Shrinking leaves the one that matters.
func each(scripts ...script) scenario {
	s := roomy()
	for i, script := range scripts {
		s.calls = append(s.calls, get(time.Duration(i)*10*sec, script...))
	}
	return s
}

// retried is a 429, and then success.
func retried(a retryAfter) script { return script{busy(a).after(250 * ms), ok(0)} }

var gets = []sim.Named[scenario]{
	{For: "get", Scenario: roomy(get(0, ok(10*ms)))},
	{For: "get", Scenario: each(script{code(204)}, script{code(201).holding(array)}, script{code(299).holding(null)}, script{ok(0).stalling(time.Hour)}, script{ok(time.Hour)})},
	{For: "get", Scenario: each(script{ok(0).holding(html)}, script{code(201).holding(truncated)}, script{ok(0).holding(severed)})},
	{For: "get", Scenario: roomy(get(0, ok(0))).with(awkwardURL)},
	{For: "get", Scenario: roomy(get(0, ok(0))).with(cookieJar)},
	{For: "get", Only: true, Scenario: roomy(get(0, ok(10*ms))).with(nilHTTP)},
	{For: "get", Large: true, Scenario: roomy(get(0, ok(0).holding(long)))},

	{For: "bodies", Scenario: roomy(get(0, retried(seconds(2))...))},

	{For: "status", Scenario: each(script{code(404)}, script{code(500).holding(html)}, script{code(304)}, script{code(400)}, script{code(408)}, script{code(502)},
		script{reply{status: 503, retryAfter: seconds(1)}}, script{reply{status: 403, retryAfter: seconds(1)}}, script{busy(seconds(1)), code(500)})},
	{For: "status", Scenario: each(script{lost(errReset)}, script{lost(os.ErrDeadlineExceeded)}, script{lost(context.Canceled)}, script{busy(seconds(1)), lost(errReset)})},
	// These are the errors that look most worth another try.
	{For: "status", Scenario: each(script{lost(io.EOF)}, script{lost(io.ErrUnexpectedEOF)}, script{lost(syscall.ECONNRESET)}, script{lost(context.DeadlineExceeded)})},

	{For: "retry-after", Scenario: roomy(get(0, busy(seconds(3)), busy(unreadable("")), busy(seconds(2))))},
	{For: "retry-after", Scenario: roomy(get(0, busy(seconds(2)))).trying(1)},
	{For: "retry-after", Scenario: roomy(get(0, busy(unreadable("")))).trying(7)},
	{For: "retry-after", Scenario: each(retried(seconds(0)), retried(unreadable("-5")), retried(unreadable("soon")), retried(retryAfter{text: "010", wait: 10 * sec}))},
	{For: "retry-after", Scenario: each(retried(date(http.TimeFormat, 3)), retried(date(time.ANSIC, 4)), retried(date("Monday, 02-Jan-06 15:04:05 GMT", 5)),
		retried(date(http.TimeFormat, -30)), retried(seconds(30*86_400)))},
	{For: "retry-after", Scenario: roomy(get(0, retried(date(http.TimeFormat, 30*86_400))...))},
	// These overflow a Duration to less than nothing and to under a second, and an integer.
	{For: "retry-after", Scenario: roomy(tooLarge("9223372037"), tooLarge("18446744074"), tooLarge("99999999999999999999"))},
	{For: "retry-after", Scenario: roomy(get(0, retried(seconds(5))...), get(100*ms, retried(seconds(1))...), get(2*sec, ok(0)))},

	{For: "rate", Scenario: client(3, 10, times(5, get(0, ok(sec)))...)},
	{For: "rate", Scenario: client(2, 10, slices.Concat(times(3, get(sec, ok(0))), times(3, get(time.Hour, ok(0))))...)},
	{For: "rate", Scenario: client(1, 3, get(0, busy(seconds(0)), busy(seconds(0)), ok(0)), get(sec, code(500)), get(1100*ms, lost(errReset)), get(1200*ms, ok(0)))},
	{For: "rate", Scenario: client(2, 10, get(0, ok(0)), get(0, ok(0)), get(140*ms, ok(0)), get(210*ms, ok(0)), get(250*ms, ok(0)))},
	{For: "rate", Scenario: client(1, 0.3, get(0, busy(seconds(1)), busy(seconds(5)), ok(0)), get(20*sec, ok(0)), get(21*sec, ok(0)))},
	{For: "rate", Scenario: client(1, 10, get(0, busy(seconds(2)), ok(0)), get(500*ms, ok(0)), get(600*ms, ok(0)), get(700*ms, ok(0)))},
	// A request that came to nothing has still spent its token.
	{For: "rate", Scenario: client(4, 1, get(0, lost(errReset)), get(10*ms, code(500)), get(20*ms, ok(sec)).ends(sim.Plain, 25*ms), get(30*ms, ok(0).holding(html)), get(40*ms, ok(0)))},
	// A sliver of a token is a long time at the slowest rate, and a long idle time overflows at the fastest.
	{For: "rate", Scenario: client(1, 0.001, get(0, ok(0)), get(1000*sec-5*us, ok(0)))},
	{For: "rate", Scenario: client(1, 10_000, get(0, ok(0)), get(15*day, ok(0)), get(15*day, ok(0)))},
	{For: "rate", Scenario: client(1, 0.001, times(3, get(0, ok(0)))...)},
	{For: "rate", Scenario: client(2, 10_000, times(5, get(0, ok(0)))...)},

	{For: "cancel", Scenario: client(1, 1, get(0, ok(0)).ends(sim.Before, 0), get(10*ms, ok(0)))},
	{For: "cancel", Scenario: roomy(get(0, ok(sec)).ends(sim.Plain, 10*ms), get(0, ok(0).stalling(sec)).ends(sim.WithCause, 20*ms), get(0, ok(sec)).ends(sim.Deadline, 30*ms))},
	{For: "cancel", Scenario: roomy(get(0, retried(seconds(5))...).ends(sim.Plain, sec), get(0, retried(seconds(5))...).ends(sim.Deadline, 2*sec))},
	// A deadline that is far off does not excuse a request, a retry wait or a token wait from watching the context.
	{For: "cancel", Scenario: client(2, 0.3, get(0, ok(2*sec)).ends(sim.AheadOfDeadline, sec),
		get(ms, retried(seconds(5))...).ends(sim.AheadOfDeadline, sec),
		get(2*ms, ok(0)).ends(sim.AheadOfDeadline, sec))},
	// The first in line, one in the middle and the last.
	{For: "cancel", Scenario: client(1, 1, get(0, ok(0)), get(ms, ok(0)).ends(sim.Plain, 300*ms), get(2*ms, ok(0)),
		get(3*ms, ok(0)).ends(sim.WithCause, 100*ms), get(4*ms, ok(0)), get(5*ms, ok(0)).ends(sim.Plain, 200*ms))},
	{For: "cancel", Scenario: client(1, 1, get(0, ok(0)), get(ms, ok(0)).ends(sim.Deadline, sec+10*us), get(2*ms, ok(0)).ends(sim.Deadline, 500*ms))},
	{For: "retry-after", Scenario: roomy(get(0, busy(seconds(2)), ok(0)).ends(sim.Deadline, 2*sec+10*us))},
	{For: "cancel", Scenario: client(1, 7, get(0, busy(seconds(0))).ends(sim.Deadline, 250*ms))},
	// Two calls tie for a token. Then one cancellation ties with a response, and one with the next token.
	{For: "cancel", Ties: true, Scenario: client(1, 10, append(times(2, get(0, ok(100*ms)).ends(sim.Plain, 100*ms)), get(100*ms, ok(0)))...)},
	// The second in line for a token leaves just as it becomes the first.
	{For: "rate", Ties: true, Scenario: client(1, 10,
		get(0, ok(0)), get(ms, ok(0)), get(2*ms, ok(0)).ends(sim.Plain, 100*ms), get(3*ms, ok(0)))},
}

var getAlls = []sim.Named[scenario]{
	{For: "order", Scenario: roomy(all(0, 3, lasting(30, 10, 20)...), all(sec, 2, script{code(204)}, script{ok(0).holding(array)}))},
	{For: "order", Only: true, Scenario: roomy(all(0, 3, lasting(20, 10)...)).with(repeatedPath)},
	{For: "keeps-busy", Scenario: roomy(all(0, 2, lasting(80, 10, 20, 10, 10)...))},
	{For: "limit", Scenario: roomy(all(0, 1, retried(seconds(1)), script{ok(0).stalling(10 * ms)}, script{ok(10 * ms)}))},
	{For: "once", Ties: true, Scenario: roomy(all(0, 2, lasting(10, 10, 10)...))},
	{For: "empty", Scenario: roomy(all(0, 2), all(ms, 1))},
	{For: "rate", Scenario: client(2, 7, all(0, 3, lasting(10, 10, 10, 10)...), get(50*ms, ok(0)))},
	// Tokens that were taken while the slots were full would all be spent as those come free.
	{For: "rate", Scenario: client(1, 10, all(0, 3, lasting(1000, 900, 800, 10, 10, 10)...))},

	{For: "fail-fast", Ties: true, Scenario: roomy(all(0, 2, script{ok(80 * ms)}, script{code(500).after(10 * ms)}, script{ok(0)}))},
	// A response that was already on its way frees a slot after the failure, with no error to stop its worker.
	{For: "fail-fast", Ties: true, Scenario: roomy(all(0, 2,
		script{code(204).after(20 * ms).deaf()}, script{code(500).after(10 * ms)}, script{ok(0)}))},
	{For: "fail-fast", Scenario: roomy(all(0, 1, script{lost(errReset)}, script{ok(0)}), all(sec, 2, script{ok(0)}, script{ok(0)}, script{ok(10 * ms).holding(html)}))},
	{For: "fail-fast", Scenario: roomy(all(0, 3, slices.Repeat([]script{{code(500).after(10 * ms).deaf()}}, 8)...))},
	{For: "fail-fast", Scenario: roomy(all(0, 2, script{code(404).after(30 * ms).deaf()}, script{lost(context.Canceled).after(10 * ms)}, script{ok(0)}))},
	// The others wait for a retry and for a token.
	{For: "fail-fast", Scenario: client(2, 0.3, all(0, 3, retried(seconds(5)), script{code(404).after(sec)}, script{ok(0)}))},
	{For: "no-leaks", Scenario: roomy(all(0, 2, script{ok(sec).lingering(20 * ms)}, script{code(500).after(10 * ms)}), all(sec, 1, script{ok(sec).lingering(20 * ms)}).ends(sim.Plain, 1010*ms))},

	{For: "cancel", Scenario: client(1, 1, all(0, 2, lasting(10, 10)...).ends(sim.Before, 0), get(10*ms, ok(0)))},
	{For: "cancel", Scenario: roomy(all(0, 2, lasting(10, 20, 10, 10, 10)...).ends(sim.WithCause, 15*ms), all(sec, 1, script{code(204).after(10 * ms).deaf()}, script{ok(0)}).ends(sim.Deadline, 1005*ms))},

	{For: "isolated", Only: true, Scenario: roomy(all(0, 1, lasting(20, 20)...), all(10*ms, 1, lasting(20, 20)...)).with(apart)},
	{For: "isolated", Only: true, Scenario: roomy(all(0, 1, lasting(20, 20)...), all(5*ms, 1, script{code(500).after(5 * ms)})).with(apart)},
	{For: "isolated", Only: true, Scenario: roomy(get(0, ok(2*sec)), get(10*ms, ok(0))).with(sibling)},

	{For: "keeps-busy", Large: true, Scenario: client(200, 1, all(0, 105, slices.Repeat(lasting(10), 107)...))},
	// This finds a hidden cap on limit or on Capacity. A 204 is the cheapest reply.
	{For: "keeps-busy", Large: true, Scenario: client(10_000, 1,
		all(0, 10_000, slices.Repeat([]script{{code(204).after(10 * ms)}}, 10_000)...))},
	// A long list finds a buffer that was assumed to be enough. A failure cuts it short, since requests are costly.
	{For: "once", Large: true, Scenario: client(2, 7, all(0, 2, slices.Concat(slices.Repeat(lasting(0), 130), slices.Repeat([]script{{code(500)}}, 900))...))},
}

var quotas = []scenario{
	roomy(get(0, ok(10*ms).leaving("0", 3)), get(20*ms, ok(0))),
	roomy(get(0, ok(0).leaving("10", 3)), get(10*ms, ok(0))),
	roomy(get(0, code(403).leaving("0", 2)), get(sec, busy(seconds(1)).leaving("0", 4), code(204).leaving("0", 2)), get(7*sec, ok(0))),
	client(1, 10, get(0, ok(50*ms).leaving("0", 2)), get(10*ms, ok(0)), get(20*ms, ok(0)), get(sec, ok(0))),
	// A slow response brings an earlier reset, and another a later one while calls already wait.
	roomy(get(0, ok(30*ms).leaving("0", 2)), get(0, ok(10*ms).leaving("0", 5)), get(0, ok(40*ms).leaving("7", 1)), get(50*ms, ok(0))),
	roomy(get(0, ok(10*ms).leaving("0", 2)), get(0, ok(sec).leaving("0", 4)), get(50*ms, ok(0))),
	roomy(all(0, 1, script{ok(10*ms).leaving("0", 2)}, script{ok(0)}), get(10*ms, ok(0))),
	roomy(get(0, ok(0).leaving("0", 5)), get(10*ms, ok(0)).ends(sim.Plain, sec)),
}

func named() []sim.Named[scenario] {
	scenarios := slices.Concat(gets, getAlls)
	for _, s := range quotas {
		// A client that waits for the quota must keep to its rate as well.
		scenarios = append(scenarios, sim.Named[scenario]{For: "quota", Only: true, Also: []string{"rate", "get", "status", "bodies", "retry-after"}, Scenario: s})
	}
	// Several responses bring their resets at one instant, and the latest must win.
	var resets []script
	for _, seconds := range []int{2, 9, 4} {
		resets = append(resets, script{code(204).after(10*ms).leaving("0", seconds)})
	}
	tied := roomy(all(0, len(resets), resets...), get(sec, code(204)))
	scenarios = append(scenarios, sim.Named[scenario]{For: "quota", Only: true, Ties: true, Scenario: tied})
	valid := roomy(get(0, ok(0)))
	invalid := []scenario{valid.with(noBaseURL), valid.trying(0), valid.trying(-1), roomy(all(0, 0, lasting(10)...)), roomy(all(0, -1, lasting(10, 10)...))}
	for _, c := range bucket.InvalidConfigs {
		invalid = append(invalid, client(c.Capacity, c.PerSecond, valid.calls...))
	}
	for _, s := range invalid {
		scenarios = append(scenarios, sim.Named[scenario]{For: "bad-args", Only: true, Scenario: s})
	}
	return scenarios
}
