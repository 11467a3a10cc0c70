package batcher

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/keyed"
)

const ms, us = time.Millisecond, time.Microsecond

type scripts = keyed.Scripts

var (
	works, fails = kit.Script{Takes: 5 * ms}, kit.Script{Takes: 5 * ms, Err: kit.ErrOwn}
	quick, slow  = scripts{works}, taking(50 * ms)
	taking       = keyed.Taking
)

func load(at time.Duration, key keyed.Key) keyed.Actor { return kit.At[keyed.Key](at).With(key) }

func again(key keyed.Key) keyed.Actor { return kit.Next[keyed.Key]().With(key) }

func failsWith(err error) kit.Script { return kit.Script{Err: err} }

// sized is a scenario with a window of 10ms.
func sized(maxSize int, fetches scripts, all ...keyed.Actor) scenario {
	return kit.Of(config{fetches, maxSize, 10 * ms}, all...)
}

func panicking(maxSize int, scene ...keyed.Actor) scenario {
	fetches, all := keyed.FailThenPanic(fails, works, scene...)
	return sized(maxSize, fetches, all...)
}

// manyFetches has n callers each time out a batch, until all of their fetches are under way.
// The batches are small, so that even a solution that searches its keys finishes it.
func manyFetches(n int) scenario {
	return sized(2, taking(time.Hour), keyed.Distinct(load(0, 0).Every(20*ms, n))...)
}

func cases(notFound error) []kit.Case[config, keyed.Key] {
	return []kit.Case[config, keyed.Key]{
		sized(5, quick, load(0, 0), load(3*ms, 1), load(9*ms, 2), load(33*ms, 3)).For("window"),
		sized(2, quick, load(0, 0), load(3*ms, 1)).For("size"),
		sized(2, quick, load(0, 0), load(ms, 1), load(7*ms, 2), load(30*ms, 3), load(41*ms, 4)).For("window"),
		kit.Of(config{taking(24 * time.Hour), 10_000, 24 * time.Hour}, load(time.Hour, 0), load(24*time.Hour, 1)).
			For("window"),
		kit.Of(config{quick, 2, keyed.Awkward}, load(0, 0)).For("window"),
		kit.Of(config{taking(0), 3, 100 * us}, load(0, 0), load(97*us, 1), load(103*us, 2)).For("window"),
		// Each batch fills just as it times out. The timer may find the next batch, and the Load a finished fetch.
		sized(2, taking(0), load(0, 0), load(10*ms, 1), load(10*ms, 2), load(20*ms, 3)).For("window").As(kit.Ties),
		sized(4, taking(0), load(0, 0), load(0, 1), load(10*ms, 2), again(0)).For("window").As(kit.Ties),
		// One batch fills and the next opens as the first times out, and the next must still take keys.
		// The tied loads are not neighbours, so that a sweep brings both in behind the timer.
		sized(2, taking(0), load(0, 0), load(10*ms, 1), load(13*ms, 2), load(10*ms, 3)).For("size").As(kit.Ties),
		sized(1, quick, load(0, 0), load(ms, 1), load(20*ms, 0)).For("size"),
		sized(3, quick, keyed.Distinct(load(0, 0).Times(3))...).For("size").As(kit.Ties),
		sized(2, quick, keyed.Distinct(load(0, 0).Times(4))...).For("size").As(kit.Ties),
		sized(10, quick, keyed.Distinct(load(0, 0).Times(25))...).For("size"),

		sized(3, quick, load(0, 0), load(ms, 1), load(2*ms, 0), load(3*ms, 0), load(30*ms, 0)).For("dedupe"),
		sized(2, quick, load(0, 0), load(ms, 0), load(2*ms, 1), load(3*ms, 0), load(4*ms, 2)).For("dedupe"),
		sized(2, quick, load(0, 0), again(0), load(0, 0), again(0)).For("dedupe").As(kit.Ties),
		sized(1, scripts{fails, works}, load(0, 0), again(0), load(20*ms, keyed.Missing), again(keyed.Missing)).
			For("dedupe"),
		sized(4, quick, load(0, 0), load(ms, keyed.LookAlike), load(2*ms, keyed.Nil), load(3*ms, keyed.Nil)).
			For("dedupe"),

		sized(4, quick, load(0, 0), load(ms, keyed.Missing), load(2*ms, keyed.NilValued), load(20*ms, keyed.Missing)).
			For("routing"),
		sized(3, scripts{fails, works}, load(0, 0), load(ms, 0), load(2*ms, keyed.Missing), load(20*ms, 0)).
			For("routing"),
		sized(2, scripts{failsWith(context.Canceled), works}, load(0, 0), load(ms, 1),
			load(2*ms, 2).Deadline(time.Hour)).For("routing"),
		sized(2, scripts{failsWith(context.DeadlineExceeded), works}, load(0, 0), load(ms, 1).Deadline(time.Hour)).
			For("routing"),

		sized(2, taking(80*ms, 5*ms), load(0, 0), load(12*ms, 1), load(30*ms, 2), load(31*ms, 3)).For("overlap"),
		sized(2, taking(80*ms, 60*ms, 5*ms), keyed.Distinct(load(0, 0).Every(ms, 7))...).For("overlap"),
		sized(2, taking(20*ms, 30*ms), load(0, 0), load(ms, 1), load(15*ms, 0), load(22*ms, 0), load(23*ms, 1)).
			For("overlap"),

		sized(3, quick, load(0, 0).CancelAt(5*ms), load(ms, 1)).For("cancel"),
		sized(3, slow, load(0, 0).Deadline(20*ms), load(ms, 1), load(2*ms, 0).CauseAt(30*ms)).For("cancel"),
		sized(3, slow, load(0, 0).CancelAhead(5*ms), load(ms, 1).CancelAhead(20*ms), load(2*ms, 1)).For("cancel"),
		sized(2, slow, load(0, 0), load(ms, 1).CancelAt(20*ms)).For("cancel"),
		sized(3, slow, load(0, 0).CancelAt(3*ms), load(ms, 0), load(2*ms, 1).Deadline(4*ms)).For("cancel"),
		sized(3, quick, load(0, 0).CancelAt(3*ms), load(6*ms, 1), load(30*ms, 2).CauseAt(33*ms), load(60*ms, 3)).
			For("cancel"),
		sized(1, slow, load(0, 0).CancelAt(5*ms), load(5*ms, 0), load(7*ms, 0)).For("cancel"),
		sized(2, quick, load(0, 0).Cancelled(), load(3*ms, 1), load(4*ms, 2).Deadline(4*ms),
			load(30*ms, 3).Cancelled()).For("cancel"),
		sized(3, quick, load(0, 0).CancelAt(10*ms), load(10*ms, 0), load(10*ms, 1).CancelAt(15*ms)).
			For("cancel").As(kit.Ties),
		// An abandoned fetch carries on, and ends just as the next batch with its key is due.
		sized(2, scripts{{Takes: 15 * ms, OnCancel: kit.Ignore}, works}, load(0, 0).CancelAt(12*ms), load(15*ms, 0),
			load(25*ms, 0)).For("cancel").As(kit.Ties),
		// A cancellation may land between a look at the context and the wait that follows.
		sized(3, quick, load(0, 0)).And(load(ms, 1).CancelAt(ms).Every(ms, 2)...).For("cancel").As(kit.Ties),
		sized(2, slow, load(0, 0).CancelAt(20*ms), load(ms, 1).CancelAt(20*ms)).For("no-leaks"),

		panicking(3, load(0, 0), load(ms, 1), load(2*ms, 0), load(20*ms, 0)).For("panic"),
		panicking(2, load(0, 0), load(ms, 1), again(1)).For("panic"),
		sized(2, nil).For("bad-args"),
		sized(0, quick).For("bad-args"),
		sized(-1, quick).For("bad-args"),
		scenario{Config: config{quick, 2, 0}}.For("bad-args"),
		scenario{Config: config{quick, 1, -time.Second}}.For("bad-args"),
		scenario{Config: config{quick, 1, 0}}.For("bad-args"),

		// These find a hidden cap on a batch, on the fetches under way, and on the callers of one key.
		sized(130, quick, keyed.Distinct(load(0, 0).Times(135))...).For("size").As(kit.Once),
		// A solution that searches its keys is too slow to finish this one, so the smaller one stays.
		sized(10_000, quick, keyed.Distinct(load(0, 0).Times(10_000))...).For("size").As(kit.Once),
		manyFetches(10_000).For("overlap").As(kit.Once),
		sized(2, quick, load(0, 0).Times(10_000)...).For("dedupe").As(kit.Once),
		sized(2, quick, load(0, 0).Times(70)...).For("dedupe").As(kit.Once),

		// The fetch's error matches the solution's ErrNotFound. It still wins over the values.
		sized(2, scripts{failsWith(fmt.Errorf("table: %w", notFound))}, load(0, 0), load(ms, keyed.Missing)).
			For("routing"),
		// One batch fills, with a repeated key, and the next waits out its window.
		sized(3, taking(20*ms), load(0, 1), load(2*ms, 2), load(4*ms, 1), load(6*ms, 3), load(10*ms, 4)).
			For("size").As(kit.Teaching),
	}
}

func generate(dice *rand.Rand) scenario {
	fetches, all := keyed.Random(dice, 10*ms,
		0, 1, kit.Pick[keyed.Key](dice, 0, 2, 2), kit.Pick(dice, 1, 3, keyed.Missing, keyed.NilValued))
	return kit.Of(config{fetches, kit.Pick(dice, 1, 2, 2, 2, 3, 3, 9), kit.Pick(dice, 10*ms, 10*ms, 20*ms)}, all...)
}
