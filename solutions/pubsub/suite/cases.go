package pubsub

import (
	"math/rand/v2"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/reader"
)

const ms, day = time.Millisecond, 24 * time.Hour

type actor = kit.Actor[action]

func sub(at time.Duration) actor  { return kit.At[action](at).With(action{Method: subscribe}) }
func pub(at time.Duration) actor  { return kit.At[action](at).With(action{Method: publish}) }
func shut(at time.Duration) actor { return kit.At[action](at).With(action{Method: closeHub}) }

// then has an actor make its call the moment that the one before has returned.
func then(a func(time.Duration) actor) actor { next := a(0); next.Follows = true; return next }

// asleep subscribes at once, and reads nothing until later.
func asleep(until time.Duration) actor { a := sub(0); a.Action.Pace.From = until; return a }

func cases() []kit.Case[config, action] {
	of := func(buffer int, actors ...actor) scenario { return kit.Of(config{Buffer: buffer}, actors...) }
	const t = 10 * ms
	return []kit.Case[config, action]{
		of(2, sub(0), sub(0), pub(t), pub(2*t)).For("deliver"),
		of(2, pub(0), sub(t), pub(2*t), sub(3*t), pub(day)).For("deliver"),
		kit.Of(config{Buffer: 2, NilFirst: true}, sub(0), pub(t), then(pub)).For("deliver"),
		of(2, pub(0), then(sub), then(pub)).For("deliver").As(kit.Ties),
		of(1, sub(0), sub(0), pub(t)).For("deliver").As(kit.Ties),
		of(1, sub(0).CancelAt(t), sub(0), sub(t), pub(2*t)).For("deliver").As(kit.Ties),
		of(1, sub(0).Times(999)...).And(pub(t)).For("deliver").As(kit.Once),

		of(3, asleep(2*t), pub(t), then(pub), then(pub)).For("order"),
		of(2, sub(0), then(pub), then(pub)).For("order").As(kit.Ties),

		of(1, asleep(4*t), sub(0), asleep(day), pub(t), pub(2*t), pub(3*t), pub(5*t)).For("slow"),
		of(2, asleep(4*t).CancelAt(6*t), sub(0), pub(t), pub(2*t), pub(3*t), pub(5*t), shut(7*t)).
			For("slow").As(kit.Teaching),
		of(1, asleep(2*t), pub(t), pub(t)).For("slow").As(kit.Ties),
		of(1, asleep(2*t), pub(t), pub(2*t)).For("slow").As(kit.Ties),
		// However much a subscriber misses, it stays.
		of(3, asleep(t)).And(then(pub).Times(150)...).And(pub(2 * t)).For("slow").As(kit.Once),
		of(10_000, asleep(t)).And(then(pub).Times(10_001)...).For("slow").As(kit.Once),

		of(1, sub(0).CancelAt(t), sub(0), pub(2*t)).For("cancel"),
		of(2, asleep(day).Deadline(2*t), pub(t), then(pub), pub(3*t)).For("cancel"),
		of(1, sub(0).Cancelled(), sub(t).Deadline(t), pub(2*t)).For("cancel"),
		of(2, sub(0).CancelAhead(t), sub(0).CauseAt(4*t), sub(2*t), pub(3*t), pub(5*t)).For("cancel"),
		of(1, sub(0).CancelAt(0)).For("cancel").As(kit.Ties),
		of(2, sub(0).CancelAt(t), then(sub), then(sub), pub(t)).For("cancel").As(kit.Ties),

		of(2, sub(0), asleep(day), pub(t), then(pub), shut(2*t), pub(3*t), sub(3*t)).For("close"),
		of(1, shut(0), then(shut), then(pub), then(sub)).For("close"),
		of(1, sub(0).CancelAt(2*t), shut(t)).For("close"),
		of(1, sub(0), pub(t), shut(t)).For("close").As(kit.Ties),
		of(1, sub(0), shut(0)).For("close").As(kit.Ties),
		of(1, sub(0).CancelAt(t), shut(t)).For("close").As(kit.Ties),
		of(1, sub(0), shut(t), shut(t), then(pub)).For("close").As(kit.Ties),

		of(1, sub(0).CancelAt(2*t).Times(20)...).And(pub(t)).For("no-leaks").As(kit.Once),
		of(2, sub(0), sub(0), pub(t), pub(t)).For("one-order").As(kit.Ties),
		of(0).For("bad-args"),
		of(-1).For("bad-args"),
	}
}

func generate(dice *rand.Rand) scenario {
	s := scenario{Config: config{Buffer: kit.Pick(dice, 1, 1, 2, 3), NilFirst: dice.IntN(6) == 0}}
	for i, a := range kit.RandomActors[action](dice, 10*ms) {
		a.Action.Method = kit.Pick(dice, subscribe, subscribe, publish, publish, publish, publish, publish, closeHub)
		if i == 0 || a.Action.Method == subscribe {
			pace := reader.Pace{From: kit.Pick(dice, 0, 0, 20*ms, 60*ms), Pause: kit.Pick(dice, 0, 0, 10*ms)}
			a.Action = action{subscribe, pace}
		} else {
			a.Cancel = kit.Cancel{}
		}
		s = s.And(a)
	}
	return s
}
