package throttle

import (
	"context"
	"math/rand/v2"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/pace"
)

const ms = time.Millisecond

var (
	at         = kit.At[struct{}]
	one, two   = config{1, pace.Plain}, config{2, pace.Plain}
	long, fill = at(0).Runs(500 * ms), at(900 * ms).Runs(300 * ms).Times(3)
)

// freedTogether has both slots come free at 500ms, long after the waiters' turns would have come.
var freedTogether = kit.Of(two, long, at(100*ms).Runs(400*ms)).And(at(150 * ms).Runs(150 * ms).Times(2)...)

var slotCases = []kit.Case[config, struct{}]{
	kit.Of(two, at(0).Runs(30*ms), at(0).Runs(250*ms).Fails(), at(0).FailsWith(context.Canceled)).For("result"),
	kit.Of(one, at(0).Runs(250*ms).Times(3)...).For("limit"),
	kit.Of(two, at(0).Runs(350*ms).Fails().Times(5)...).For("limit"),
	freedTogether.For("spacing").As(kit.Ties),
	freedTogether.For("spacing").As(kit.Teaching),
	kit.Of(one, at(0).Runs(30*ms).Times(3)...).For("on-time"),
	kit.Of(two, at(0).Runs(time.Hour)).And(at(10 * ms).Runs(137 * ms).Times(3)...).For("on-time"),
	kit.Of(two, long, at(100*ms).Runs(430*ms), at(150*ms), at(150*ms), at(610*ms)).For("on-time"),
	// Two slots are freed while two callers are between their check and their wait.
	kit.Of(two, long, at(100*ms).Runs(400*ms), at(500*ms).Runs(300*ms), at(500*ms).Runs(300*ms)).
		For("on-time").As(kit.Ties),
	kit.Of(one, at(0).Runs(200*ms), at(50*ms).Runs(200*ms), at(200*ms).Runs(200*ms)).For("limit").As(kit.Ties),

	kit.Of(one, long, at(10*ms).CancelAt(250*ms), at(20*ms).Runs(200*ms), at(30*ms).Deadline(350*ms), at(400*ms)).
		For("cancel"),
	kit.Of(two, at(0), at(10*ms).CancelAt(50*ms), at(20*ms).Deadline(60*ms), at(70*ms).Cancelled()).And(fill...).
		For("cancel"),
	kit.Of(one, at(0).Runs(200*ms), at(10*ms).CancelAt(200*ms), at(20*ms).Runs(200*ms), at(250*ms)).
		For("cancel").As(kit.Ties),
	kit.Of(one, long.CancelAt(150*ms).Reacts(kit.ReturnCtxErr, 200*ms), at(10*ms)).For("cancel"),
	// With others waiting, a fn ignores its cancellation, or calls it a success.
	kit.Of(one, long.CancelAhead(150*ms).Reacts(kit.Ignore, 0), at(10*ms), at(20*ms).CancelAhead(250*ms)).
		For("result"),
	kit.Of(one, long.Deadline(150*ms).Reacts(kit.ReturnNil, 30*ms), at(10*ms).CancelsCaller(), at(20*ms)).
		For("result"),

	// Every slot's holder panics, so a slot that is kept hangs the run.
	kit.Of(one, at(0).Runs(150*ms).Panics()).And(at(10 * ms).Runs(150 * ms).Times(2)...).For("panic"),
	kit.Of(two, at(0).Runs(250*ms).Panics().Times(3)...).And(fill...).For("panic"),
	// A call that panics has still had its turn, whether or not anyone waits just then.
	kit.Of(two, at(0).Runs(30*ms).Panics(), at(50*ms).Runs(30*ms).Panics(), at(60*ms)).For("panic"),

	// A wide limit finds a hidden cap.
	kit.Of(config{260, pace.Fastest}, at(0).Runs(time.Second).Every(100*time.Microsecond, 270)...).
		For("on-time").As(kit.Once),
	kit.Of(config{10_000, pace.Fastest}, at(0).Runs(2*time.Second).Every(100*time.Microsecond, 10_000)...).
		For("on-time").As(kit.Once),
	kit.Of(config{10_000, pace.Plain}, at(0).Runs(time.Second).Times(3)...).For("on-time").As(kit.Once),

	kit.Of[config, struct{}](config{0, pace.Plain}).For("bad-args"),
	kit.Of[config, struct{}](config{-1, pace.Plain}).For("bad-args"),
}

// spaced has more than one slot, so that they cannot stand in for a lock on the turns.
func spaced(rate pace.Rate) config { return config{3, rate} }

func generate(dice *rand.Rand) scenario {
	c := config{kit.Pick[kit.Limit](dice, 1, 1, 2, 2, 2, 3), pace.RandomRate(dice)}
	return kit.Of(c, kit.RandomScripted[struct{}](dice, c.Gap()*kit.Pick[time.Duration](dice, 1, 1, 2))...)
}
