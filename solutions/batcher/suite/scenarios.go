package batcher

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/solutions/internal/callers"
	"example.com/inflight/solutions/internal/keyed"
)

const ms = time.Millisecond

var (
	quick  = keyed.Taking(5 * ms)
	slow   = keyed.Taking(50 * ms)
	fails  = callers.Job{Takes: 5 * ms, Ending: callers.Fail}
	panics = callers.Job{Takes: 5 * ms, Ending: callers.Panic}
)

func load(at time.Duration, key int) callers.Caller { return callers.At(at).With(key) }

func failsWith(err error) callers.Job { return callers.Job{Ending: callers.Fail, Err: err} }

func again(key int) callers.Caller { return callers.Next().With(key) }

// sized is a scenario with a window of 10ms.
func sized(maxSize int, fetches keyed.Jobs, all ...callers.Caller) scenario {
	return callers.Of(config{maxSize, 10 * ms, fetches}, all...)
}

// teaching fills one batch, with a repeated key, and lets the next wait out its window.
var teaching = sized(3, keyed.Taking(20*ms), load(0, 1), load(2*ms, 2), load(4*ms, 1), load(6*ms, 3), load(10*ms, 4))

var scenarios = []sim.Named[scenario]{
	{For: "window", Scenario: sized(5, quick, load(0, 0), load(3*ms, 1), load(9*ms, 2), load(33*ms, 3))},
	{For: "size", Scenario: sized(2, quick, load(0, 0), load(3*ms, 1))},
	{For: "window", Scenario: sized(2, quick, load(0, 0), load(ms, 1), load(7*ms, 2), load(30*ms, 3), load(41*ms, 4))},
	{For: "window", Scenario: callers.Of(config{10_000, 24 * time.Hour, keyed.Taking(24 * time.Hour)}, load(time.Hour, 0), load(24*time.Hour, 1))},
	{For: "window", Scenario: callers.Of(config{2, keyed.Awkward, quick}, load(0, 0))},
	{For: "window", Scenario: callers.Of(config{3, 100 * time.Microsecond, keyed.Taking(0)}, load(0, 0), load(97*time.Microsecond, 1), load(103*time.Microsecond, 2))},
	// Each batch fills just as it times out. The timer may find the next batch, and the Load a finished fetch.
	{For: "window", Ties: true, Scenario: sized(2, keyed.Taking(0),
		load(0, 0), load(10*ms, 1), load(10*ms, 2), load(20*ms, 3))},
	{For: "window", Ties: true, Scenario: sized(4, keyed.Taking(0), load(0, 0), load(0, 1), load(10*ms, 2), again(0))},
	// One batch fills and the next opens as the first times out, and the next must still take keys.
	// The tied loads are not neighbours, so that a sweep brings both in behind the timer.
	{For: "size", Ties: true, Scenario: sized(2, keyed.Taking(0), load(0, 0), load(10*ms, 1), load(13*ms, 2), load(10*ms, 3))},
	{For: "size", Scenario: sized(1, quick, load(0, 0), load(ms, 1), load(20*ms, 0))},
	{For: "size", Ties: true, Scenario: sized(3, quick, keyed.Distinct(callers.At(0).Times(3))...)},
	{For: "size", Ties: true, Scenario: sized(2, quick, keyed.Distinct(callers.At(0).Times(4))...)},
	{For: "size", Scenario: sized(10, quick, keyed.Distinct(callers.At(0).Times(25))...)},

	{For: "dedupe", Scenario: sized(3, quick, load(0, 0), load(ms, 1), load(2*ms, 0), load(3*ms, 0), load(30*ms, 0))},
	{For: "dedupe", Scenario: sized(2, quick, load(0, 0), load(ms, 0), load(2*ms, 1), load(3*ms, 0), load(4*ms, 2))},
	{For: "dedupe", Ties: true, Scenario: sized(2, quick, load(0, 0), again(0), load(0, 0), again(0))},
	{For: "dedupe", Scenario: sized(1, keyed.Jobs{fails, quick[0]}, load(0, 0), again(0), load(20*ms, keyed.Absent), again(keyed.Absent))},
	{For: "dedupe", Scenario: sized(4, quick, load(0, 0), load(ms, keyed.LookAlike), load(2*ms, keyed.Nil), load(3*ms, keyed.Nil))},

	{For: "routing", Scenario: sized(4, quick, load(0, 0), load(ms, keyed.Absent), load(2*ms, keyed.Blank), load(20*ms, keyed.Absent))},
	{For: "routing", Scenario: sized(3, keyed.Jobs{fails, quick[0]}, load(0, 0), load(ms, 0), load(2*ms, keyed.Absent), load(20*ms, 0))},
	{For: "routing", Scenario: sized(2, keyed.Jobs{failsWith(context.Canceled), quick[0]}, load(0, 0), load(ms, 1), load(2*ms, 2).Deadline(time.Hour))},
	{For: "routing", Scenario: sized(2, keyed.Jobs{failsWith(context.DeadlineExceeded), quick[0]}, load(0, 0), load(ms, 1).Deadline(time.Hour))},

	{For: "overlap", Scenario: sized(2, keyed.Taking(80*ms, 5*ms), load(0, 0), load(12*ms, 1), load(30*ms, 2), load(31*ms, 3))},
	{For: "overlap", Scenario: sized(2, keyed.Taking(80*ms, 60*ms, 5*ms), keyed.Distinct(callers.At(0).Every(ms, 7))...)},
	{For: "overlap", Scenario: sized(2, keyed.Taking(20*ms, 30*ms), load(0, 0), load(ms, 1), load(15*ms, 0), load(22*ms, 0), load(23*ms, 1))},

	{For: "cancel", Scenario: sized(3, quick, load(0, 0).CancelAt(5*ms), load(ms, 1))},
	{For: "cancel", Scenario: sized(3, slow, load(0, 0).Deadline(20*ms), load(ms, 1), load(2*ms, 0).CauseAt(30*ms))},
	{For: "cancel", Scenario: sized(3, slow,
		load(0, 0).CancelAhead(5*ms), load(ms, 1).CancelAhead(20*ms), load(2*ms, 1))},
	{For: "cancel", Scenario: sized(2, slow, load(0, 0), load(ms, 1).CancelAt(20*ms))},
	{For: "cancel", Scenario: sized(3, slow, load(0, 0).CancelAt(3*ms), load(ms, 0), load(2*ms, 1).Deadline(4*ms))},
	{For: "cancel", Scenario: sized(3, quick, load(0, 0).CancelAt(3*ms), load(6*ms, 1), load(30*ms, 2).CauseAt(33*ms), load(60*ms, 3))},
	{For: "cancel", Scenario: sized(1, slow, load(0, 0).CancelAt(5*ms), load(5*ms, 0), load(7*ms, 0))},
	{For: "cancel", Scenario: sized(2, quick, load(0, 0).Cancelled(), load(3*ms, 1), load(4*ms, 2).Deadline(4*ms), load(30*ms, 3).Cancelled())},
	{For: "cancel", Ties: true, Scenario: sized(3, quick, load(0, 0).CancelAt(10*ms), load(10*ms, 0), load(10*ms, 1).CancelAt(15*ms))},
	// An abandoned fetch carries on, and ends just as the next batch with its key is due.
	{For: "cancel", Ties: true, Scenario: sized(2, keyed.Jobs{{Takes: 15 * ms, OnCancel: sim.Ignore}, quick[0]},
		load(0, 0).CancelAt(12*ms), load(15*ms, 0), load(25*ms, 0))},
	// A cancellation may land between a look at the context and the wait that follows.
	{For: "cancel", Ties: true, Scenario: sized(3, quick, load(0, 0)).And(load(ms, 1).CancelAt(ms).Every(ms, 2)...)},
	{For: "no-leaks", Scenario: sized(2, slow, load(0, 0).CancelAt(20*ms), load(ms, 1).CancelAt(20*ms))},

	{For: "panic", Only: true, Scenario: sized(3, keyed.Jobs{panics, quick[0]}, load(0, 0), load(ms, 1), load(2*ms, 0), load(20*ms, 0))},
	{For: "panic", Only: true, Scenario: sized(2, keyed.Jobs{panics, quick[0]}, load(0, 0), load(ms, 1), again(1))},
	{For: "bad-args", Only: true, Scenario: sized(2, nil)},
	{For: "bad-args", Only: true, Scenario: sized(0, quick)},
	{For: "bad-args", Only: true, Scenario: sized(-1, quick)},
	{For: "bad-args", Only: true, Scenario: callers.Of(config{2, 0, quick})},
	{For: "bad-args", Only: true, Scenario: callers.Of(config{1, -time.Second, quick})},
	{For: "bad-args", Only: true, Scenario: callers.Of(config{1, 0, quick})},

	// These find a hidden cap on a batch, on the fetches under way, and on the callers of one key.
	{For: "size", Large: true, Scenario: sized(130, quick, keyed.Distinct(callers.At(0).Times(135))...)},
	// A solution that searches its keys is too slow to finish this one, so the smaller one stays.
	{For: "size", Large: true, Scenario: sized(10_000, quick,
		keyed.Distinct(callers.At(0).Times(10_000))...)},
	{For: "overlap", Large: true, Scenario: sized(1, slow, keyed.Distinct(callers.At(0).Times(1100))...)},
	{For: "dedupe", Large: true, Scenario: sized(2, quick, callers.At(0).Times(70)...)},
}

// failsAsNotFound has a fetch whose error matches the solution's ErrNotFound. It still wins over the values.
func failsAsNotFound(notFound error) sim.Named[scenario] {
	fetches := keyed.Jobs{failsWith(fmt.Errorf("table: %w", notFound))}
	return sim.Named[scenario]{For: "routing", Scenario: sized(2, fetches, load(0, 0), load(ms, keyed.Absent))}
}

func generate(dice *rand.Rand) scenario {
	c := config{maxSize: sim.Pick(dice, 1, 2, 2, 2, 3, 3, 9), maxWait: sim.Pick(dice, 10*ms, 10*ms, 20*ms), fetches: keyed.GenerateJobs(dice, 10*ms)}
	keys := []int{0, 1, sim.Pick(dice, 0, 2, 2), sim.Pick(dice, 1, 3, keyed.Absent, keyed.Blank)}
	return callers.Of(c, keyed.Draw(dice, callers.Generate(dice, 10*ms), keys...)...)
}
