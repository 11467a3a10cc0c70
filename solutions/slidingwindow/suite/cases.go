package slidingwindow

import (
	"math/rand/v2"
	"slices"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/pace"
)

const (
	ms       = time.Millisecond
	shortest = 100 * time.Microsecond
	longest  = 24 * time.Hour
)

var (
	noActors   = kit.Of[config, struct{}]
	at, next   = kit.At[struct{}], kit.Next[struct{}]()
	two, three = per(2, 100*ms), per(3, 100*ms)
)

// boundary has bursts on both sides of the first window's end, which a fixed window lets through.
var boundary = kit.Of(three, at(0), at(90*ms), at(90*ms)).And(at(110 * ms).Times(3)...)

var windowCases = []kit.Case[config, struct{}]{
	kit.Of(two, next.Times(5)...).For("window"),
	kit.Of(two, at(0).Times(5)...).For("window").As(kit.Ties),
	boundary.For("window").As(kit.Teaching),
	kit.Of(three, at(0).Every(13*ms, 11)...).For("on-time"),
	kit.Of(three, at(0).Every(10*ms, 3)...).And(at(1050 * ms).Times(7)...).For("on-time"),
	kit.Of(per(4, 100*ms), at(0), at(10*ms), at(70*ms), at(80*ms)).And(at(125 * ms).Times(5)...).For("on-time"),
	kit.Of(two, at(0), at(0), at(50*ms), at(100*ms), at(100*ms)).For("on-time").As(kit.Ties),
	kit.Of(two, at(0), at(0), at(100*ms), at(100*ms)).For("on-time").As(kit.Ties),
	kit.Of(per(2, shortest), at(0).Every(30*time.Microsecond, 6)...).For("on-time"),
	kit.Of(per(2, longest), at(0).Every(5*time.Hour+ms, 7)...).For("on-time"),

	kit.Of(two, at(0), at(10*ms).Cancelled(), at(20*ms), at(30*ms)).For("cancel"),
	kit.Of(two, at(0), at(30*ms), at(40*ms).CancelAt(70*ms), at(50*ms), at(60*ms), at(80*ms)).For("cancel"),
	kit.Of(two, at(0), at(30*ms), at(40*ms), at(50*ms).CancelAt(70*ms), at(60*ms), at(80*ms)).For("cancel"),
	kit.Of(two, at(0), at(0), at(10*ms).CancelAt(100*ms), at(20*ms), at(30*ms)).For("cancel").As(kit.Ties),
	kit.Of(two, at(0).Deadline(ms), at(0).Deadline(ms)).And(at(10 * ms).Deadline(101 * ms).Times(2)...).For("on-time"),

	// Admissions that are close together still expire apart, however long the window.
	kit.Of(per(3, longest), at(0).Every(7*time.Microsecond, 7)...).For("window").As(kit.Once),
	// Rounding may let a caller in a nanosecond early, but must not spoil the count for the next.
	kit.Of(two, at(0), at(50*ms), at(100*ms-time.Nanosecond), next).For("window").As(kit.Once),
	// Traffic that thickens makes a log grow after it has begun to drop or overwrite entries.
	kit.Of(per(70, 100*ms), slices.Concat(
		next.Every(37*ms, 21), next.Every(13*ms, 105)[60:], next.Every(3*ms, 500)[453:], next.Times(150))...).
		For("on-time").As(kit.Once),
	// The whole of a wide window comes free at once, with more than that waiting.
	kit.Of(per(260, time.Minute), next.Times(260)...).And(at(ms).Times(270)...).For("window").As(kit.Once),
	kit.Of(per(10_000, time.Minute), next.Times(10_002)...).For("window").As(kit.Once),
	// At a low limit many calls wait, so what is kept for each wait shows too.
	noActors(config{2, 100 * ms, flatOut}).For("memory").As(kit.Once),
	noActors(config{50, 100 * ms, belowLimit}).For("memory").As(kit.Once),

	noActors(per(0, time.Second)).For("bad-args"),
	noActors(per(-1, time.Second)).For("bad-args"),
	noActors(per(1, 0)).For("bad-args"),
	noActors(per(1, -time.Second)).For("bad-args"),
}

func per(limit int, window time.Duration) config { return config{Limit: limit, Window: window} }

func spaced(rate pace.Rate) config { return per(1, rate.Gap()) }

func generate(dice *rand.Rand) scenario {
	c := per(kit.Pick(dice, 1, 2, 2, 2, 3, 3),
		kit.Pick(dice, 100*ms, 100*ms, 100*ms, time.Second/3, shortest, longest))
	// Arrivals span five steps, so a step shorter than the window fills it more often.
	return kit.Of(c, kit.RandomActors[struct{}](dice, c.Window/kit.Pick[time.Duration](dice, 1, 2, 2, 4))...)
}
