package cache

import (
	"context"
	"math/rand/v2"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/keyed"
)

const (
	ms, us = time.Millisecond, time.Microsecond
	margin = 3 * kit.Slack // just beyond the rounding that the contract allows
)

type scripts = keyed.Scripts

var (
	works, fails  = kit.Script{Takes: 10 * ms}, kit.Script{Takes: 10 * ms, Err: kit.ErrOwn}
	usual, taking = scripts{works}, keyed.Taking
	// Unless With says otherwise, a caller asks for key 0.
	get, again = kit.At[keyed.Key], kit.Next[keyed.Key]()
)

// loading is a scenario with a ttl of 30ms.
func loading(loads scripts, all ...keyed.Actor) scenario {
	return kit.Of(config{loads, 30 * ms}, all...)
}

func panicking(first kit.Script, scene ...keyed.Actor) scenario {
	loads, all := keyed.FailThenPanic(first, works, scene...)
	return loading(loads, all...)
}

func cases() []kit.Case[config, keyed.Key] {
	return []kit.Case[config, keyed.Key]{
		loading(usual, get(0), get(15*ms), get(35*ms), get(40*ms-margin).Deadline(40*ms)).For("hit"),
		loading(usual, get(0), get(35*ms), get(45*ms), get(80*ms), get(90*ms)).For("expiry"),
		loading(usual, get(0), get(40*ms+margin)).For("expiry"),
		loading(usual, get(0).With(keyed.NilValued), get(20*ms).With(keyed.NilValued),
			get(50*ms).With(keyed.NilValued)).For("hit"),
		loading(taking(24*time.Hour), get(0), get(time.Hour), get(24*time.Hour+20*ms)).For("hit"),
		kit.Of(config{taking(0), 24 * time.Hour}, get(0), get(24*time.Hour-margin), get(24*time.Hour+margin)).
			For("hit"),
		kit.Of(config{taking(0), keyed.Awkward}, get(0), get(keyed.Awkward-margin), get(keyed.Awkward+margin)).
			For("hit"),
		kit.Of(config{taking(0), 100 * us}, get(0), get(100*us-margin), get(100*us+margin)).For("expiry"),
		loading(usual, get(0), get(15*ms).With(1), get(45*ms), get(50*ms).With(1), get(60*ms).With(1)).For("hit"),
		// A timer set for the old value must not evict the new one.
		loading(taking(0), get(0), get(30*ms), get(30*ms), get(45*ms)).For("hit").As(kit.Ties),
		loading(scripts{works, fails, works}, get(0), get(50*ms), get(55*ms), get(65*ms)).For("expiry"),

		loading(usual, get(0), get(2*ms), get(4*ms)).For("single-flight"),
		loading(usual, get(0), get(0), get(10*ms), get(10*ms)).For("single-flight").As(kit.Ties),
		loading(usual, get(0)).And(get(50 * ms).Times(3)...).For("single-flight").As(kit.Ties),
		loading(scripts{fails, works}, get(0), get(2*ms), get(4*ms)).For("single-flight"),
		loading(scripts{{Takes: 10 * ms, Err: context.Canceled}, works}, get(0), get(2*ms), get(20*ms)).
			For("single-flight"),
		loading(scripts{{Takes: 10 * ms, Err: context.DeadlineExceeded}, works}, get(0), get(2*ms), get(20*ms)).
			For("single-flight"),
		loading(usual, get(0), get(ms).With(keyed.LookAlike), get(2*ms).With(keyed.Nil),
			get(20*ms).With(keyed.LookAlike), get(21*ms).With(keyed.Nil)).For("single-flight"),

		loading(taking(80*ms, 10*ms), get(0), get(5*ms).With(1), get(25*ms).With(1)).For("independent"),
		loading(taking(0, 80*ms), get(0), get(5*ms).With(1), get(6*ms).With(1), get(20*ms)).For("independent"),

		loading(scripts{fails, works}, get(0), get(15*ms), get(30*ms)).For("errors"),
		loading(scripts{fails, fails, works}, get(0), again, get(ms), again, again).For("errors").As(kit.Ties),

		loading(usual, get(0).CancelAt(5*ms), get(2*ms), get(7*ms), get(20*ms)).For("cancel"),
		loading(usual, get(0), get(ms).CauseAt(4*ms), get(2*ms).Deadline(5*ms), get(7*ms)).For("cancel"),
		loading(usual, get(0).Deadline(5*ms), get(2*ms).Deadline(time.Hour)).For("cancel"),
		loading(usual, get(0).CancelAhead(5*ms), get(2*ms).CancelAhead(7*ms), get(4*ms)).For("cancel"),
		loading(usual, get(0).CancelAt(5*ms), get(20*ms)).For("cancel"),
		loading(usual, get(0).Cancelled(), get(20*ms).With(1), get(22*ms).With(1).Cancelled(),
			get(35*ms).With(1).Cancelled(), get(40*ms).With(2).Deadline(40*ms)).For("cancel"),
		loading(usual, get(0), get(50*ms).With(1).Cancelled(), get(50*ms).Cancelled()).For("cancel"),
		loading(usual, get(0).CancelAt(5*ms), get(5*ms), get(7*ms)).For("cancel"),
		// A newcomer arrives as the last caller leaves, in mid-load or as the load fails.
		loading(scripts{fails}, get(0).CancelAt(5*ms), get(5*ms)).For("cancel").As(kit.Ties),
		loading(scripts{fails}, get(0).CancelAt(10*ms), get(10*ms), get(15*ms)).For("cancel").As(kit.Ties),
		loading(usual, get(0).CancelAt(10*ms), get(10*ms), get(25*ms)).For("cancel").As(kit.Ties),
		// The cancelled load is slow to wind up, so it is still there whenever the newcomer looks.
		loading(scripts{{Takes: 20 * ms, Cleanup: 5 * ms}, works}, get(0).CancelAt(5*ms), get(5*ms)).
			For("cancel").As(kit.Ties),
		// A cancellation may land between a look at the context and the wait that follows.
		loading(usual, get(0)).And(get(ms).CancelAt(ms).Every(ms, 2)...).For("cancel").As(kit.Ties),
		// An abandoned load ends late. It must not disturb the one that took its place.
		loading(scripts{{Takes: 20 * ms, Cleanup: 5 * ms}, works}, get(0).CancelAt(2*ms), get(4*ms), get(9*ms),
			get(25*ms)).For("cancel"),
		loading(scripts{{Takes: 20 * ms, Err: kit.ErrOwn, OnCancel: kit.Ignore}, works}, get(0).CancelAt(2*ms),
			get(4*ms), get(25*ms)).For("cancel"),
		loading(scripts{{Takes: 10 * ms, OnCancel: kit.Ignore}, works}, get(0).CancelAt(2*ms), get(4*ms), get(10*ms)).
			For("cancel").As(kit.Ties),
		loading(scripts{{Takes: 20 * ms, OnCancel: kit.Ignore}, works}, get(0).CancelAt(2*ms), get(4*ms),
			get(44*ms+margin)).For("expiry"),
		loading(scripts{fails}, get(0).CancelAt(5*ms), get(ms).CancelAt(5*ms), get(20*ms).CancelAt(25*ms)).
			For("no-leaks"),

		panicking(fails, get(0), get(2*ms), get(15*ms), get(30*ms)).For("panic"),
		panicking(kit.Script{Err: kit.ErrOwn}, get(0), again).For("panic"),
		panicking(kit.Script{Takes: 20 * ms, Err: kit.ErrOwn, OnCancel: kit.Ignore}, get(0).CancelAt(2*ms), get(15*ms),
			get(22*ms)).For("panic"),
		loading(nil).For("bad-args"),
		scenario{Config: config{usual, 0}}.For("bad-args"),
		scenario{Config: config{usual, -time.Second}}.For("bad-args"),

		// These find locks shared between keys, and a hidden cap on loads, waiters or entries.
		manyKeys(260).For("independent").As(kit.Once),
		loading(usual, get(0).Times(130)...).For("single-flight").As(kit.Once),
		manyKeys(10_000).For("hit").As(kit.Once),
		loading(usual, get(0).Times(10_000)...).For("single-flight").As(kit.Once),

		// Two callers share a load that the first leaves. Then comes a hit, and a miss after the ttl.
		loading(taking(20*ms), get(0).CancelAt(10*ms), get(5*ms), get(30*ms), get(60*ms)).
			For("single-flight").As(kit.Teaching),
	}
}

// manyKeys loads n keys at once, one of them slowly, and then asks again for a sample from the first
// to the last. Whatever tidies the map must keep the values, and the slow load, which one more caller joins.
func manyKeys(n int) scenario {
	const samples = 50
	s := loading(taking(20*ms, 5*ms), get(0).With(keyed.NilValued)).And(keyed.Distinct(get(ms).Times(n - 1))...)
	for i := range samples + 1 {
		s.Actors = append(s.Actors, get(10*ms).With(keyed.Key(i*(n-2)/samples)))
	}
	return s.And(get(10 * ms).With(keyed.NilValued))
}

func generate(dice *rand.Rand) scenario {
	loads, all := keyed.Random(dice, 10*ms,
		0, 0, kit.Pick[keyed.Key](dice, 0, 0, 1), kit.Pick(dice, 0, 1, keyed.NilValued))
	return kit.Of(config{loads, kit.Pick(dice, 10*ms, 10*ms, 20*ms, 15*ms, time.Hour)}, all...)
}
