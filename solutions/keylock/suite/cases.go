package keylock

import (
	"context"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"example.com/inflight/grader/kit"
)

const ms = time.Millisecond

type actor = kit.Actor[request]

// with is a caller with those keys, whose fn takes 10ms.
func with(at time.Duration, keys ...string) actor {
	return kit.At[request](at).With(request{Keys: keys}).Runs(10 * ms)
}

// job is such a caller with a key for each letter.
func job(at time.Duration, letters string) actor { return with(at, strings.Split(letters, "")...) }

// apart is so many callers at once, each with so many keys of its own.
func apart(callers, each int) []actor {
	keys, all := make([]string, callers*each), make([]actor, callers)
	for i := range keys {
		keys[i] = "k" + strconv.Itoa(i)
	}
	for i := range all {
		all[i] = with(0, keys[i*each:(i+1)*each]...)
	}
	return all
}

func cases() []kit.Case[config, request] {
	of := func(actors ...actor) scenario { return kit.Of(config{}, actors...) }
	again, nilFn := job(0, "x"), job(ms, "x")
	again.Follows, nilFn.Action.nilFn = true, true
	long := strings.Repeat("x", 70)
	const mostWaiting, mostKeys = 500, 100

	return []kit.Case[config, request]{
		of(job(0, "x"), job(20*ms, "x").Fails(), job(40*ms, "xy").Runs(0)).For("result"),
		of(job(0, "x").FailsWith(context.Canceled), job(ms, "x").Deadline(10*ms+3*kit.Slack)).For("result"),
		// With others waiting, a fn ignores its cancellation, or calls it a success.
		of(job(0, "x").CancelAhead(5*ms).Reacts(kit.Ignore, 0), job(0, "y").Deadline(5*ms).Reacts(kit.ReturnNil, ms),
			job(0, "z").CancelsCaller(), job(ms, "xyz")).For("result"),

		of(job(0, "xy"), job(ms, "zy"), job(2*ms, "x")).For("exclusive"),
		of(with(0, ""), with(ms, "x", ""), with(2*ms, "")).For("exclusive"),
		// A newcomer comes when the key has been passed on, and again when it has been out of use.
		of(job(0, "x").Every(6*ms, 4)...).And(job(100*ms, "x").Every(ms, 2)...).For("exclusive"),
		of(job(0, "x"), job(0, "x")).For("exclusive").As(kit.Ties),
		of(job(0, "x"), job(ms, "x"), job(10*ms, "x"), job(15*ms, "x")).For("exclusive").As(kit.Ties),
		// The key's last user leaves as two others come.
		of(job(0, "x"), again, job(10*ms, "x")).For("exclusive").As(kit.Ties),
		of(job(0, "xy"), job(ms, "xz"), job(2*ms, "zy")).For("exclusive").As(kit.Ties),

		of(job(0, "xy").Runs(30*ms), job(5*ms, "yx"), job(10*ms, "z"), job(15*ms, "xw").CancelAt(25*ms),
			job(20*ms, "z")).For("keeps-busy").As(kit.Teaching),
		// A deadline ends these deadlocks, so that they show as a wait with a beginning and an end.
		of(job(0, "xx").Deadline(50*ms), job(ms, "yxy").Deadline(50*ms)).For("keeps-busy"),
		of(job(0, "z"), job(ms, "xzy").Deadline(50*ms), job(2*ms, "yzx").Deadline(50*ms)).For("keeps-busy"),
		of(job(0, "xy").Deadline(50*ms), job(0, "yx").Deadline(50*ms)).For("keeps-busy").As(kit.Ties),
		// One release lets two in, neither of them the longest waiter.
		of(job(0, "w").Runs(24*time.Hour), job(0, "xy").Runs(13370*time.Microsecond), job(ms, "w"), job(2*ms, "x"),
			job(3*ms, "y")).For("keeps-busy"),
		of(job(0, "x"), job(0, "y"), job(10*ms, "xy")).For("keeps-busy").As(kit.Ties),
		of(with(0, "x", "y"), with(0, "xy"), with(0, "x,y"), with(0, "X"), with(0, "x "), with(0, ""),
			with(0, long+"1"), with(0, long+"2")).For("keeps-busy"),
		of(job(0, "xX"), job(0, "Xx")).For("keeps-busy").As(kit.Ties),
		kit.Of(config{Slices: reused}, job(0, "xy"), job(ms, "xy").CancelAt(5*ms), job(2*ms, "y"), job(30*ms, "xy")).
			For("keeps-busy"),

		of(job(0, "zxxy")).For("untouched"),
		kit.Of(config{Slices: shared}, job(0, "yx").Times(3)...).For("untouched"),

		// Whichever end a waiter starts from, it may hold a key when it leaves.
		of(job(0, "y").Runs(30*ms), job(ms, "xyz").CancelAt(5*ms), job(2*ms, "xz")).For("cancel"),
		of(job(0, "x"), job(ms, "x").Deadline(5*ms), job(2*ms, "x").CauseAt(4*ms), job(3*ms, "x").CancelAhead(6*ms),
			job(7*ms, "x")).For("cancel"),
		of(job(0, "x").Cancelled(), job(ms, "y").Deadline(ms), job(2*ms, "xy").Cancelled(), job(3*ms, "xy")).
			For("cancel"),
		of(job(0, "x").CancelAt(5*ms).Reacts(kit.ReturnCtxErr, 20*ms), job(ms, "x")).For("cancel"),
		of(job(0, "x"), job(ms, "xy").CancelAt(10*ms), job(2*ms, "xy")).For("cancel").As(kit.Ties),
		// A cancellation may land between a look at the context and the wait that follows.
		of(job(0, "x"), job(ms, "x").CancelAt(ms)).For("cancel").As(kit.Ties),

		of(job(0, "xy").Panics(), job(ms, "x"), job(2*ms, "y"), job(3*ms, "xy"), job(100*ms, "xy")).For("panic"),
		of(job(0, "x"), job(ms, "xy").Panics(), job(50*ms, "y"), job(51*ms, "xy")).For("panic"),
		of(with(0), job(ms, "")).For("bad-args"),
		of(job(0, "x"), nilFn, job(20*ms, "x")).For("bad-args"),

		// These find keys that share a lock, and a hidden cap on callers, waiters or a call's keys.
		of(apart(1000, 3)...).For("keeps-busy").As(kit.Once),
		of(job(0, "x")).And(job(ms, "xy").Runs(0).Times(mostWaiting)...).For("result").As(kit.Once),
		of(apart(10, mostKeys)...).And(apart(mostKeys, 1)...).For("exclusive").As(kit.Once),
		kit.Of[config, request](config{load: inTurn}).For("memory").As(kit.Once),
		kit.Of[config, request](config{load: givingUp}).For("memory").As(kit.Once),
	}
}

func generate(dice *rand.Rand) scenario {
	actors := kit.RandomScripted[request](dice, 10*ms)
	for i := range actors {
		for range kit.Pick(dice, 1, 1, 2, 2, 3) {
			actors[i].Action.Keys = append(actors[i].Action.Keys, kit.Pick(dice, "x", "x", "y", "y", "z", "w"))
		}
	}
	return kit.Of(config{Slices: kit.Pick(dice, private, private, reused)}, actors...)
}
