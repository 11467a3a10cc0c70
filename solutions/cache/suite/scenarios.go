package cache

import (
	"context"
	"math/rand/v2"
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/solutions/internal/callers"
	"example.com/inflight/solutions/internal/keyed"
)

const (
	ms = time.Millisecond
	// margin is just beyond the rounding that the contract allows.
	margin = 3 * sim.Slack
)

var (
	works  = callers.Job{Takes: 10 * ms}
	fails  = callers.Job{Takes: 10 * ms, Ending: callers.Fail}
	panics = callers.Job{Takes: 10 * ms, Ending: callers.Panic}
	usual  = keyed.Jobs{works}

	// Unless With says otherwise, a caller asks for key 0.
	get   = callers.At
	again = callers.Next()
)

// loading is a scenario with a ttl of 30ms.
func loading(loads keyed.Jobs, all ...callers.Caller) scenario {
	return callers.Of(config{30 * ms, loads}, all...)
}

// teaching has two callers share a load that the first leaves, then a hit, then a miss after the ttl.
var teaching = loading(keyed.Taking(20*ms), get(0).CancelAt(10*ms), get(5*ms), get(30*ms), get(60*ms))

var scenarios = []sim.Named[scenario]{
	{For: "hit", Scenario: loading(usual, get(0), get(15*ms), get(35*ms), get(40*ms-margin).Deadline(40*ms))},
	{For: "expiry", Scenario: loading(usual, get(0), get(35*ms), get(45*ms), get(80*ms), get(90*ms))},
	{For: "expiry", Scenario: loading(usual, get(0), get(40*ms+margin))},
	{For: "hit", Scenario: loading(usual, get(0).With(keyed.Blank), get(20*ms).With(keyed.Blank), get(50*ms).With(keyed.Blank))},
	{For: "hit", Scenario: loading(keyed.Taking(24*time.Hour), get(0), get(time.Hour), get(24*time.Hour+20*ms))},
	{For: "hit", Scenario: callers.Of(config{24 * time.Hour, keyed.Taking(0)}, get(0), get(24*time.Hour-margin), get(24*time.Hour+margin))},
	{For: "hit", Scenario: callers.Of(config{keyed.Awkward, keyed.Taking(0)}, get(0), get(keyed.Awkward-margin), get(keyed.Awkward+margin))},
	{For: "expiry", Scenario: callers.Of(config{100 * time.Microsecond, keyed.Taking(0)}, get(0), get(100*time.Microsecond-margin), get(100*time.Microsecond+margin))},
	{For: "hit", Scenario: loading(usual, get(0), get(15*ms).With(1), get(45*ms), get(50*ms).With(1), get(60*ms).With(1))},
	// A timer set for the old value must not evict the new one.
	{For: "hit", Ties: true, Scenario: loading(keyed.Taking(0), get(0), get(30*ms), get(30*ms), get(45*ms))},
	{For: "expiry", Scenario: loading(keyed.Jobs{works, fails, works}, get(0), get(50*ms), get(55*ms), get(65*ms))},

	{For: "single-flight", Scenario: loading(usual, get(0), get(2*ms), get(4*ms))},
	{For: "single-flight", Ties: true, Scenario: loading(usual, get(0), get(0), get(10*ms), get(10*ms))},
	{For: "single-flight", Ties: true, Scenario: loading(usual, get(0)).And(get(50 * ms).Times(3)...)},
	{For: "single-flight", Scenario: loading(keyed.Jobs{fails, works}, get(0), get(2*ms), get(4*ms))},
	{For: "single-flight", Scenario: loading(keyed.Jobs{{Takes: 10 * ms, Ending: callers.Fail, Err: context.Canceled}, works}, get(0), get(2*ms), get(20*ms))},
	{For: "single-flight", Scenario: loading(keyed.Jobs{{Takes: 10 * ms, Ending: callers.Fail, Err: context.DeadlineExceeded}, works}, get(0), get(2*ms), get(20*ms))},
	{For: "single-flight", Scenario: loading(usual, get(0), get(ms).With(keyed.LookAlike), get(2*ms).With(keyed.Nil), get(20*ms).With(keyed.LookAlike), get(21*ms).With(keyed.Nil))},

	{For: "independent", Scenario: loading(keyed.Taking(80*ms, 10*ms), get(0), get(5*ms).With(1), get(25*ms).With(1))},
	{For: "independent", Scenario: loading(keyed.Taking(0, 80*ms), get(0), get(5*ms).With(1), get(6*ms).With(1), get(20*ms))},

	{For: "errors", Scenario: loading(keyed.Jobs{fails, works}, get(0), get(15*ms), get(30*ms))},
	{For: "errors", Ties: true, Scenario: loading(keyed.Jobs{fails, fails, works}, get(0), again, get(ms), again, again)},

	{For: "cancel", Scenario: loading(usual, get(0).CancelAt(5*ms), get(2*ms), get(7*ms), get(20*ms))},
	{For: "cancel", Scenario: loading(usual, get(0), get(ms).CauseAt(4*ms), get(2*ms).Deadline(5*ms), get(7*ms))},
	{For: "cancel", Scenario: loading(usual, get(0).Deadline(5*ms), get(2*ms).Deadline(time.Hour))},
	{For: "cancel", Scenario: loading(usual, get(0).CancelAhead(5*ms), get(2*ms).CancelAhead(7*ms), get(4*ms))},
	{For: "cancel", Scenario: loading(usual, get(0).CancelAt(5*ms), get(20*ms))},
	{For: "cancel", Scenario: loading(usual, get(0).Cancelled(), get(20*ms).With(1), get(22*ms).With(1).Cancelled(), get(35*ms).With(1).Cancelled(), get(40*ms).With(2).Deadline(40*ms))},
	{For: "cancel", Scenario: loading(usual, get(0), get(50*ms).With(1).Cancelled(), get(50*ms).Cancelled())},
	{For: "cancel", Scenario: loading(usual, get(0).CancelAt(5*ms), get(5*ms), get(7*ms))},
	// A newcomer arrives as the last caller leaves, in mid-load or as the load fails. No value is cached, so each round misses.
	{For: "cancel", Ties: true, Scenario: loading(keyed.Jobs{fails}, get(0).CancelAt(5*ms), get(5*ms))},
	{For: "cancel", Ties: true, Scenario: loading(keyed.Jobs{fails}, get(0).CancelAt(10*ms), get(10*ms), get(15*ms))},
	{For: "cancel", Ties: true, Scenario: loading(usual, get(0).CancelAt(10*ms), get(10*ms), get(25*ms))},
	// The cancelled load is slow to wind up, so it is still there whenever the newcomer looks.
	{For: "cancel", Ties: true, Scenario: loading(keyed.Jobs{{Takes: 20 * ms, Cleanup: 5 * ms}, works}, get(0).CancelAt(5*ms), get(5*ms))},
	// A cancellation may land between a look at the context and the wait that follows.
	{For: "cancel", Ties: true, Scenario: loading(usual, get(0)).And(get(ms).CancelAt(ms).Every(ms, 2)...)},
	// An abandoned load ends late. It must not disturb the one that took its place.
	{For: "cancel", Scenario: loading(keyed.Jobs{{Takes: 20 * ms, Cleanup: 5 * ms}, works}, get(0).CancelAt(2*ms), get(4*ms), get(9*ms), get(25*ms))},
	{For: "cancel", Scenario: loading(keyed.Jobs{{Takes: 20 * ms, Ending: callers.Fail, OnCancel: sim.Ignore}, works}, get(0).CancelAt(2*ms), get(4*ms), get(25*ms))},
	{For: "cancel", Ties: true, Scenario: loading(keyed.Jobs{{Takes: 10 * ms, OnCancel: sim.Ignore}, works},
		get(0).CancelAt(2*ms), get(4*ms), get(10*ms))},
	{For: "expiry", Scenario: loading(keyed.Jobs{{Takes: 20 * ms, OnCancel: sim.Ignore}, works}, get(0).CancelAt(2*ms), get(4*ms), get(44*ms+margin))},
	{For: "no-leaks", Scenario: loading(keyed.Jobs{fails}, get(0).CancelAt(5*ms), get(ms).CancelAt(5*ms), get(20*ms).CancelAt(25*ms))},

	{For: "panic", Only: true, Scenario: loading(keyed.Jobs{panics, works}, get(0), get(2*ms), get(15*ms), get(30*ms))},
	{For: "panic", Only: true, Scenario: loading(keyed.Jobs{{Ending: callers.Panic}, works}, get(0), again)},
	{For: "panic", Only: true, Scenario: loading(keyed.Jobs{{Takes: 20 * ms, Ending: callers.Panic, OnCancel: sim.Ignore}, works}, get(0).CancelAt(2*ms), get(15*ms), get(22*ms))},
	{For: "bad-args", Only: true, Scenario: loading(nil)},
	{For: "bad-args", Only: true, Scenario: callers.Of(config{0, usual})},
	{For: "bad-args", Only: true, Scenario: callers.Of(config{-time.Second, usual})},

	// These find locks shared between keys, and a hidden cap on loads, waiters or entries.
	{For: "independent", Large: true, Scenario: manyKeys(260)},
	{For: "single-flight", Large: true, Scenario: loading(usual, get(0).Times(130)...)},
	{For: "hit", Large: true, Scenario: manyKeys(10_000)},
}

// manyKeys loads n keys at once, one of them slowly, and then asks again for a sample from the first
// to the last. Whatever tidies the map must keep the slow load, and the values.
func manyKeys(n int) scenario {
	const samples = 50
	s := loading(keyed.Taking(20*ms, 5*ms), get(0).With(keyed.Blank)).And(keyed.Distinct(get(ms).Times(n - 1))...)
	for i := range samples + 1 {
		s.Callers = append(s.Callers, get(10*ms).With(i*(n-2)/samples))
	}
	return s.And(get(10 * ms).With(keyed.Blank))
}

func generate(dice *rand.Rand) scenario {
	c := config{ttl: sim.Pick(dice, 10*ms, 10*ms, 20*ms, 15*ms, time.Hour), loads: keyed.GenerateJobs(dice, 10*ms)}
	keys := []int{0, 0, sim.Pick(dice, 0, 0, 1), sim.Pick(dice, 0, 1, keyed.Blank)}
	return callers.Of(c, keyed.Draw(dice, callers.Generate(dice, 10*ms), keys...)...)
}
