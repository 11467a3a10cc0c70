package line

import (
	"context"
	"math"
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/grader/suites/internal/callers"
)

// The extreme priorities.
const (
	Highest = math.MaxInt
	Lowest  = math.MinInt
)

const (
	ms = time.Millisecond
	// margin is just beyond the rounding that the contract allows.
	margin = 3 * sim.Slack
	// widest is the largest limit that the briefs allow.
	widest = 10_000
)

var at = callers.At

// Limit is a scenario with that many slots.
func Limit(limit int, all ...callers.Caller) Scenario {
	return callers.Of(Config{Limit: limit}, all...)
}

// job is a caller whose fn takes 10ms.
func job(arrival time.Duration) callers.Caller { return at(arrival).Runs(10 * ms) }

// refilled fills the queue and one place in line once all is over, to count its slots.
func refilled(s Scenario) Scenario { return s.And(job(100*ms).Every(ms, s.Config.Limit+1)...) }

var plain = []Named{
	{For: "result", Scenario: Limit(1, job(0), job(20*ms).Then(callers.Fail), at(40*ms))},
	{For: "limit", Scenario: Limit(1, job(0), job(5*ms))},
	{For: "keeps-busy", Scenario: Limit(2, at(0).Runs(80*ms), job(ms), at(2*ms).Runs(13370*time.Microsecond), job(3*ms))},
	{For: "keeps-busy", Scenario: refilled(Limit(2, job(0).Then(callers.Fail), job(ms), job(2*ms)))},
	// A long wait changes nothing. Any timer that the waiters repeat fires in the reverse of their order.
	{For: "keeps-busy", Scenario: Limit(1, at(0).Runs(24*time.Hour)).And(job(time.Hour-ms).Every(time.Hour-ms, 3)...).And(job(48 * time.Hour))},
	// A context tells nothing of who is calling, or whether it holds a slot.
	{For: "limit", Scenario: Limit(2, at(0).Runs(25*ms)).And(callers.Spawn(ms).Runs(10*ms).Every(ms, 4)...)},
	{For: "limit", Ties: true, Scenario: Limit(2, job(0).Times(4)...)},
	{For: "keeps-busy", Ties: true, Scenario: Limit(1, job(0), job(10*ms), at(20*ms), job(20*ms))},
	// Two slots are freed while two callers are between their check and their wait.
	{For: "keeps-busy", Ties: true, Scenario: Limit(2, job(0), job(0), job(10*ms), job(10*ms))},
	{For: "keeps-busy", Ties: true, Scenario: Limit(3, job(0).Times(3)...).And(job(ms).Every(ms, 3)...)},
	{For: "result", Scenario: Limit(2, job(0).FailsWith(context.Canceled), job(0).FailsWith(context.DeadlineExceeded), job(ms))},
	{For: "result", Scenario: Limit(1, job(0).Deadline(time.Hour), job(ms).Deadline(21*ms), job(2*ms).CancelAt(50*ms))},
	// A deadline that leaves any time to start is no reason to refuse.
	{For: "result", Scenario: Limit(1, job(0).Deadline(margin).Reacts(sim.Ignore, 0), job(ms).Deadline(10*ms+margin))},
	// With others waiting, a fn ignores its cancellation, or calls it a success.
	{For: "result", Scenario: Limit(3,
		job(0).CancelAhead(5*ms).Reacts(sim.Ignore, 0), job(0).Deadline(5*ms).Reacts(sim.ReturnNil, ms),
		job(0).Then(callers.CancelCaller), job(ms), job(2*ms))},
}

func inOrder(rule string) []Named {
	again := callers.Next().Runs(10 * ms)
	return []Named{
		{For: rule, Scenario: Limit(1, job(0).Every(ms, 4)...)},
		{For: rule, Ties: true, Scenario: Limit(1, job(0), job(ms), job(2*ms), job(10*ms))},
		{For: "limit", Ties: true, Scenario: Limit(1, job(0), job(ms), job(10*ms))},
		{For: rule, Scenario: Limit(1, job(0), again, again, job(ms), job(2*ms))},
		// A newcomer arrives while cancelled waiters pass on the slot that they were handed.
		{For: rule, Ties: true, Scenario: Limit(1,
			job(0), at(ms).CancelAt(10*ms), at(2*ms).CancelAt(10*ms), at(3*ms), at(10*ms))},
		// The arrivals are too close for a coarse clock to tell apart.
		{For: rule, Scenario: Limit(2, at(0).Runs(30*ms).Every(margin, 22)...)},
		{For: "panic", Only: true, Also: []string{rule}, Scenario: Limit(1, job(0).Then(callers.Panic)).And(job(ms).Every(ms, 3)...)},
		// Arrivals go on while the line moves, and it empties and forms again.
		{For: rule, Scenario: Limit(1, job(0).Every(6*ms, 7)...).And(job(100*ms).Every(ms, 4)...)},
		{For: rule, Scenario: Limit(1, job(0), job(ms), job(2*ms).CancelAt(8*ms)).And(job(3*ms).Every(ms, 4)...)},
	}
}

var cancelled = []Named{
	{For: "cancel", Scenario: refilled(Limit(1, job(0), job(ms).CancelAt(5*ms), job(2*ms)))},
	{For: "cancel", Scenario: refilled(Limit(2, job(0), job(0), job(ms).Deadline(5*ms), job(2*ms).CauseAt(4*ms)))},
	{For: "cancel", Scenario: refilled(Limit(2, job(0).Cancelled().Every(ms, 4)...).And(job(5 * ms).Deadline(5 * ms)))},
	{For: "cancel", Scenario: Limit(1, job(0), job(ms).Cancelled(), job(2*ms), job(3*ms).CancelAhead(5*ms), job(6*ms))},
	{For: "cancel", Scenario: refilled(Limit(1, job(0).CancelAt(5*ms).Reacts(sim.ReturnCtxErr, 20*ms), job(ms)))},
	{For: "cancel", Scenario: Limit(1, job(0), job(ms).Deadline(15*ms).Reacts(sim.Ignore, 0), job(2*ms).CauseAt(25*ms).Reacts(sim.ReturnOwnErr, ms), job(3*ms))},
	{For: "cancel", Ties: true, Scenario: refilled(Limit(1, job(0), job(ms).CancelAt(10*ms), job(2*ms)))},
	// A cancellation may land between a look at the context and the wait that follows.
	{For: "cancel", Ties: true, Scenario: Limit(1, job(0)).And(job(ms).CancelAt(ms).Every(ms, 2)...)},
	{For: "cancel", Ties: true, Scenario: refilled(Limit(2, job(0), job(0), job(ms).Deadline(10*ms), job(2*ms).CancelAt(10*ms)))},
}

var special = []Named{
	{For: "panic", Only: true, Scenario: refilled(Limit(1, job(0).Then(callers.Panic), job(ms)))},
	{For: "panic", Only: true, Scenario: refilled(Limit(2, at(0).Runs(50*ms), job(ms), job(2*ms).Then(callers.Panic), at(3*ms).Then(callers.Panic), job(4*ms)))},
	{For: "bad-args", Only: true, Scenario: Limit(0)},
	{For: "bad-args", Only: true, Scenario: Limit(-1)},
	{For: "bad-args", Only: true, Scenario: Limit(math.MinInt)},

	// A wide limit finds a hidden cap, or slots that are held back from the least urgent.
	{For: "keeps-busy", Large: true, Scenario: Limit(widest, job(0).Times(3)...)},
	{For: "keeps-busy", Large: true, Scenario: Limit(widest, job(0).Times(widest)...)},
	{For: "limit", Large: true, Scenario: Limit(260, job(0).With(Lowest).Times(270)...)},
}

// longLines find a buffer or counter that was assumed to be enough. Their last callers have that priority.
func longLines(last int) []Named {
	line := func(length int) Named {
		s := Limit(1, at(0).Runs(time.Minute)).And(job(ms).Every(ms, length)...)
		return Named{For: "result", Large: true, Scenario: s.And(job(30 * time.Second).With(last))}
	}
	return []Named{line(270), line(widest)}
}
