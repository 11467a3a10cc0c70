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

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/bucket"
)

var errReset = errors.New("connection reset")

// inTurn is a Get of each path, far enough apart not to meet. Shrinking leaves the one that matters.
func inTurn(paths ...replies) scenario {
	s := scenario{Config: ample}
	for i, path := range paths {
		s.Actors = append(s.Actors, get(time.Duration(i)*10*sec, path...))
	}
	return s
}

// retried is a 429, and then success.
func retried(a retryAfter) replies { return replies{busy(a).after(250 * ms), ok(0)} }

// tooLarge is a Get that is told to wait longer than a Duration holds, and is cancelled in the end.
func tooLarge(digits string) actor {
	return get(0, busy(retryAfter{text: digits, wait: sec, orLonger: true}).after(10*ms), ok(0)).CancelAt(5 * sec)
}

// quick is a Get that is answered at once.
func quick(at time.Duration) actor { return get(at, ok(0)) }

var getCases = []kit.Case[config, call]{
	kit.Of(ample, get(0, ok(10*ms))).For("get"),
	inTurn(each(code(204), code(201).holding(array), code(299).holding(null), ok(0).stalling(time.Hour),
		ok(time.Hour))...).For("get"),
	inTurn(each(ok(0).holding(html), code(201).holding(truncated), ok(0).holding(severed))...).For("get"),
	kit.Of(ample.with(awkwardURL), quick(0)).For("get"),
	kit.Of(ample.with(cookieJar), quick(0)).For("get"),
	kit.Of(ample.with(nilHTTP), get(0, ok(10*ms))).For("get").As(kit.Once),
	kit.Of(ample, get(0, ok(0).holding(long))).For("get").As(kit.Once),

	inTurn(retried(seconds(2))).For("bodies"),

	inTurn(append(each(code(404), code(500).holding(html), code(304), code(400), code(408), code(502),
		reply{status: 503, retryAfter: seconds(1)}, reply{status: 403, retryAfter: seconds(1)}),
		replies{busy(seconds(1)), code(500)})...).For("status"),
	inTurn(append(each(noResponse(errReset), noResponse(os.ErrDeadlineExceeded), noResponse(context.Canceled)),
		replies{busy(seconds(1)), noResponse(errReset)})...).For("status"),
	// These are the errors that look most worth another try.
	inTurn(each(noResponse(io.EOF), noResponse(io.ErrUnexpectedEOF), noResponse(syscall.ECONNRESET),
		noResponse(context.DeadlineExceeded))...).For("status"),

	kit.Of(ample, get(0, busy(seconds(3)), busy(unreadable("")), busy(seconds(2)))).For("retry-after"),
	kit.Of(ample.trying(1), get(0, busy(seconds(2)))).For("retry-after"),
	kit.Of(ample.trying(7), get(0, busy(unreadable("")))).For("retry-after"),
	inTurn(retried(seconds(0)), retried(unreadable("-5")), retried(unreadable("soon")),
		retried(retryAfter{text: "010", wait: 10 * sec})).For("retry-after"),
	inTurn(retried(date(http.TimeFormat, 3*sec)), retried(date(time.ANSIC, 4*sec)),
		retried(date("Monday, 02-Jan-06 15:04:05 GMT", 5*sec)), retried(date(http.TimeFormat, -30*sec)),
		retried(seconds(30*86_400))).For("retry-after"),
	inTurn(retried(date(http.TimeFormat, 30*day))).For("retry-after"),
	// These overflow a Duration to less than nothing and to under a second, and an integer.
	kit.Of(ample, tooLarge("9223372037"), tooLarge("18446744074"), tooLarge("99999999999999999999")).For("retry-after"),
	kit.Of(ample, get(0, retried(seconds(5))...), get(100*ms, retried(seconds(1))...), quick(2*sec)).For("retry-after"),
	kit.Of(ample, get(0, busy(seconds(2)), ok(0)).Deadline(2*sec+10*us)).For("retry-after"),

	kit.Of(client(3, 10), get(0, ok(sec)).Times(5)...).For("rate"),
	kit.Of(client(2, 10), quick(sec).Times(3)...).And(quick(time.Hour).Times(3)...).For("rate"),
	kit.Of(client(1, 3), get(0, busy(seconds(0)), busy(seconds(0)), ok(0)), get(sec, code(500)),
		get(1100*ms, noResponse(errReset)), quick(1200*ms)).For("rate"),
	kit.Of(client(2, 10), quick(0), quick(0), quick(140*ms), quick(210*ms), quick(250*ms)).For("rate"),
	kit.Of(client(1, 0.3), get(0, busy(seconds(1)), busy(seconds(5)), ok(0)), quick(20*sec), quick(21*sec)).For("rate"),
	kit.Of(client(1, 10), get(0, busy(seconds(2)), ok(0)), quick(500*ms), quick(600*ms), quick(700*ms)).For("rate"),
	// A request that came to nothing has still spent its token.
	kit.Of(client(4, 1), get(0, noResponse(errReset)), get(10*ms, code(500)), get(20*ms, ok(sec)).CancelAt(25*ms),
		get(30*ms, ok(0).holding(html)), quick(40*ms)).For("rate"),
	// A sliver of a token is a long time at the slowest rate, and a long idle time overflows at the fastest.
	kit.Of(client(1, 0.001), quick(0), quick(1000*sec-5*us)).For("rate"),
	kit.Of(client(1, 10_000), quick(0), quick(15*day), quick(15*day)).For("rate"),
	kit.Of(client(1, 0.001), quick(0).Times(3)...).For("rate"),
	kit.Of(client(2, 10_000), quick(0).Times(5)...).For("rate"),
	// Two calls tie for a token, and nothing else happens, so that the search can try most pairs of interruptions.
	kit.Of(client(1, 10), get(0, code(204)).Times(2)...).For("rate").As(kit.Ties),

	kit.Of(client(1, 1), quick(0).Cancelled(), quick(10*ms)).For("cancel"),
	kit.Of(ample, get(0, ok(sec)).CancelAt(10*ms), get(0, ok(0).stalling(sec)).CauseAt(20*ms),
		get(0, ok(sec)).Deadline(30*ms)).For("cancel"),
	kit.Of(ample, get(0, retried(seconds(5))...).CancelAt(sec),
		get(0, retried(seconds(5))...).Deadline(2*sec)).For("cancel"),
	// A deadline that is far off does not excuse a request, a retry wait or a token wait from watching the context.
	kit.Of(client(2, 0.3), get(0, ok(2*sec)).CancelAhead(sec), get(ms, retried(seconds(5))...).CancelAhead(sec),
		quick(2*ms).CancelAhead(sec)).For("cancel"),
	// The first in line, one in the middle and the last.
	kit.Of(client(1, 1), quick(0), quick(ms).CancelAt(300*ms), quick(2*ms), quick(3*ms).CauseAt(100*ms),
		quick(4*ms), quick(5*ms).CancelAt(200*ms)).For("cancel"),
	kit.Of(client(1, 1), quick(0), quick(ms).Deadline(sec+10*us), quick(2*ms).Deadline(500*ms)).For("cancel"),
	kit.Of(client(1, 7), get(0, busy(seconds(0))).Deadline(250*ms)).For("cancel"),
	// Two calls tie for a token. Then one cancellation ties with a response, and one with the next token.
	kit.Of(client(1, 10), get(0, ok(100*ms)).CancelAt(100*ms).Times(2)...).And(quick(100 * ms)).
		For("cancel").As(kit.Ties),
	// The second in line for a token leaves just as it becomes the first.
	kit.Of(client(1, 10), quick(0), quick(ms), quick(2*ms).CancelAt(100*ms), quick(3*ms)).For("rate").As(kit.Ties),
}

var getAllCases = []kit.Case[config, call]{
	kit.Of(ample, getAll(0, 3, lasting(30, 10, 20)...),
		getAll(sec, 2, each(code(204), ok(0).holding(array))...)).For("order"),
	kit.Of(ample.with(repeatedPath), getAll(0, 3, lasting(20, 10)...)).For("order"),
	kit.Of(ample, getAll(0, 2, lasting(80, 10, 20, 10, 10)...)).For("keeps-busy"),
	kit.Of(ample, getAll(0, 1, retried(seconds(1)), replies{ok(0).stalling(10 * ms)}, replies{ok(10 * ms)})).
		For("limit"),
	// A burst, a wait for a token, and a 429 whose path keeps its slot.
	kit.Of(client(2, 5), getAll(0, 2, replies{ok(100 * ms)}, replies{busy(seconds(1)).after(50 * ms), ok(100 * ms)},
		replies{ok(100 * ms)}, replies{ok(100 * ms)})).For("limit").As(kit.Teaching),
	kit.Of(ample, getAll(0, 2, lasting(10, 10, 10)...)).For("once").As(kit.Ties),
	kit.Of(ample, getAll(0, 2), getAll(ms, 1)).For("empty"),
	kit.Of(client(2, 7), getAll(0, 3, lasting(10, 10, 10, 10)...), quick(50*ms)).For("rate"),
	// Tokens that were taken while the slots were full would all be spent as those come free.
	kit.Of(client(1, 10), getAll(0, 3, lasting(1000, 900, 800, 10, 10, 10)...)).For("rate"),

	kit.Of(ample, getAll(0, 2, each(ok(80*ms), code(500).after(10*ms), ok(0))...)).For("fail-fast").As(kit.Ties),
	// A response that was already on its way frees a slot after the failure, with no error to stop its worker.
	kit.Of(ample, getAll(0, 2, each(code(204).after(20*ms).unstoppable(), code(500).after(10*ms), ok(0))...)).
		For("fail-fast").As(kit.Ties),
	kit.Of(ample, getAll(0, 1, each(noResponse(errReset), ok(0))...),
		getAll(sec, 2, each(ok(0), ok(0), ok(10*ms).holding(html))...)).For("fail-fast"),
	kit.Of(ample, getAll(0, 3, slices.Repeat(each(code(500).after(10*ms).unstoppable()), 8)...)).For("fail-fast"),
	kit.Of(ample, getAll(0, 2, each(code(404).after(30*ms).unstoppable(), noResponse(context.Canceled).after(10*ms),
		ok(0))...)).For("fail-fast"),
	// The others wait for a retry and for a token.
	kit.Of(client(2, 0.3), getAll(0, 3, retried(seconds(5)), replies{code(404).after(sec)}, replies{ok(0)})).
		For("fail-fast"),
	kit.Of(ample, getAll(0, 2, each(ok(sec).slowToStop(20*ms), code(500).after(10*ms))...),
		getAll(sec, 1, replies{ok(sec).slowToStop(20 * ms)}).CancelAt(1010*ms)).For("no-leaks"),

	kit.Of(client(1, 1), getAll(0, 2, lasting(10, 10)...).Cancelled(), quick(10*ms)).For("cancel"),
	kit.Of(ample, getAll(0, 2, lasting(10, 20, 10, 10, 10)...).CauseAt(15*ms),
		getAll(sec, 1, each(code(204).after(10*ms).unstoppable(), ok(0))...).Deadline(1005*ms)).For("cancel"),

	kit.Of(ample.with(overlapping), getAll(0, 1, lasting(20, 20)...).Every(10*ms, 2)...).For("isolated"),
	kit.Of(ample.with(overlapping), getAll(0, 1, lasting(20, 20)...),
		getAll(5*ms, 1, replies{code(500).after(5 * ms)})).For("isolated"),
	kit.Of(ample.with(slowerSibling), get(0, ok(2*sec)), quick(10*ms)).For("isolated"),

	kit.Of(client(200, 1), getAll(0, 105, slices.Repeat(lasting(10), 107)...)).For("keeps-busy").As(kit.Once),
	// This finds an undeclared cap on limit or on Capacity. A 204 is the cheapest reply.
	kit.Of(client(10_000, 1), getAll(0, 10_000, slices.Repeat(each(code(204).after(10*ms)), 10_000)...)).
		For("keeps-busy").As(kit.Once),
	// A long list finds a buffer that was assumed to be enough. A failure cuts it short, since requests are costly.
	kit.Of(client(2, 7), getAll(0, 2,
		append(slices.Repeat(lasting(0), 130), slices.Repeat(each(code(500)), 900)...)...)).For("once").As(kit.Once),
}

var quotaCases = []kit.Case[config, call]{
	kit.Of(ample, get(0, ok(10*ms).quota("0", 3*sec)), quick(20*ms)).For("quota"),
	kit.Of(ample, get(0, ok(0).quota("10", 3*sec)), quick(10*ms)).For("quota"),
	kit.Of(ample, get(0, code(403).quota("0", 2*sec)),
		get(sec, busy(seconds(1)).quota("0", 4*sec), code(204).quota("0", 2*sec)), quick(7*sec)).For("quota"),
	kit.Of(client(1, 10), get(0, ok(50*ms).quota("0", 2*sec)), quick(10*ms), quick(20*ms), quick(sec)).For("quota"),
	// A slow response brings an earlier reset, and another a later one while calls already wait.
	kit.Of(ample, get(0, ok(30*ms).quota("0", 2*sec)), get(0, ok(10*ms).quota("0", 5*sec)),
		get(0, ok(40*ms).quota("7", sec)), quick(50*ms)).For("quota"),
	kit.Of(ample, get(0, ok(10*ms).quota("0", 2*sec)), get(0, ok(sec).quota("0", 4*sec)), quick(50*ms)).For("quota"),
	kit.Of(ample, getAll(0, 1, each(ok(10*ms).quota("0", 2*sec), ok(0))...), quick(10*ms)).For("quota"),
	kit.Of(ample, get(0, ok(0).quota("0", 5*sec)), quick(10*ms).CancelAt(sec)).For("quota"),
	// Several responses bring their resets at one instant, and the latest must win.
	kit.Of(ample, getAll(0, 3, each(spent(2*sec), spent(9*sec), spent(4*sec))...), get(sec, code(204))).
		For("quota").As(kit.Ties),
}

func spent(resetIn time.Duration) reply { return code(204).after(10*ms).quota("0", resetIn) }

func cases() []kit.Case[config, call] {
	all := slices.Concat(getCases, getAllCases, quotaCases)
	for _, c := range []config{ample.with(noBaseURL), ample.trying(0), ample.trying(-1)} {
		all = append(all, kit.Of(c, quick(0)).For("bad-args"))
	}
	for _, c := range bucket.InvalidConfigs {
		all = append(all, kit.Of(client(c.Capacity, c.PerSecond), quick(0)).For("bad-args"))
	}
	return append(all,
		kit.Of(ample, getAll(0, 0, lasting(10)...)).For("bad-args"),
		kit.Of(ample, getAll(0, -1, lasting(10, 10)...)).For("bad-args"))
}
