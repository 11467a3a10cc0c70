package sched

import (
	"time"

	"example.com/inflight/grader/internal/wire"
)

// Budgets count steps, not seconds, so that a busy machine changes nothing.
// A line that only touches memory is one step, and the rest are weighted by roughly what they cost.
const (
	sharedCost = 64
	switchCost = 64
	eventCost  = 128

	// spinSteps at one instant, with no event, are a loop without end.
	spinSteps = 64 << 20
	// A run that makes progress is set aside after this many.
	slowSteps = 256 << 20
	// A large one is set aside as soon as it proves quadratic: past largeSteps, and this many for each actor and event.
	largeSize, largeSteps, stepsEach = 1000, 4 << 20, 32 * sharedCost

	// The clock is sampled this often, in lines since the last event, and others are let in this often.
	sampleEvery, shareEvery = 64, 256
	// A thousand nudges of 1ns use up the contract's slack.
	maxNudges = 1000
	// After this many samples that each saw a later time, a run is only polling.
	maxPolls = 1500
	// Polling this fast is a busy-wait, however it ends.
	busyStep = 10 * time.Microsecond

	spareGoroutines, goroutinesEach = 25_000, 4
	spareEvents, eventsEach         = 5000, 50
)

type budget struct {
	events  int
	napping int
	quiet   // since the last event
}

type quiet struct {
	lines   int
	first   int64 // the first sample of the clock
	polls   int
	instant // since the clock last moved
}

type instant struct {
	since      int64
	stepsThen  int
	shared     int // lines since the last nudge that could have read the clock
	nudges     int
	zeroTimers int
}

//go:norace
func limit(whole int) int {
	if run.ReducedLimits {
		return whole / 8
	}
	return whole
}

//go:norace
func audit(g *goroutine) {
	b, now := &run.budget, rt.Now()
	if run.alive-run.harness > limit(spareGoroutines)+goroutinesEach*run.Size {
		haltBusiest(Stop{Cause: wire.Runaway, What: "starts goroutines without end"})
	}
	setAsideIfQuadratic()
	switch {
	case b.first == 0:
		b.first, b.since, b.stepsThen = now, now, run.Steps
	case time.Duration(now-b.since) > 2*time.Microsecond:
		b.instant = instant{since: now, stepsThen: run.Steps}
		if b.polls++; b.polls > maxPolls+run.Size {
			stopPolling(time.Duration(now - b.first))
		}
	case run.Steps-b.stepsThen > limit(spinSteps):
		stopSpinning()
	}
	switch {
	case b.napping > 0 && b.shared > sampleEvery && run.Stall == 0:
		b.shared = 0
		nap(time.Nanosecond) // the clock moves only once all who spin have joined the nudge
	case b.shared > 128+8*run.Size+b.nudges && b.nudges < maxNudges:
		nudge()
	case b.lines%shareEvery == 0:
		shareFairly(g)
	}
}

// nudge moves the clock on by 1ns. Code that is right on a real clock can spin
// on a frozen one: a float bucket at 0.999999999 tokens sleeps 0ns for ever.
//
//go:norace
func nudge() {
	b := &run.budget
	b.shared = 0
	b.nudges++
	run.Nudged++
	nap(time.Nanosecond)
}

// nap is a sleep that the solution did not ask for, and so is no leak.
//
//go:norace
func nap(length time.Duration) {
	run.napping++
	time.Sleep(length)
	run.napping--
}

//go:norace
func stopSpinning() {
	if run.zeroTimers > maxNudges {
		Halt(Stop{
			Cause: wire.Spin, What: "keeps waiting on a timer of zero or negative length, so no time can pass",
			Hint: "Work out the wait in this case. Why is it not above zero, when the loop must go round again?",
		})
	}
	haltBusiest(Stop{
		Cause: wire.Spin, What: "runs millions of lines without ever blocking for any time, so none can pass",
	})
}

//go:norace
func stopPolling(elapsed time.Duration) {
	switch {
	case elapsed > run.Horizon:
		Halt(Stop{Cause: wire.Hang})
	case elapsed < time.Duration(run.lines)*busyStep:
		Halt(Stop{Cause: wire.Spin, What: "polls so fast that it is a busy-wait"})
	}
	Halt(Stop{SetAside: true})
}

//go:norace
func spendEvent() {
	b := &run.budget
	b.quiet = quiet{}
	run.Steps += eventCost
	if b.events++; b.events > spareEvents+eventsEach*run.Size {
		Halt(Stop{Cause: wire.Runaway, What: "makes calls without end"})
	}
	if run.Steps > slowSteps {
		Halt(Stop{SetAside: true})
	}
	setAsideIfQuadratic()
}

// setAsideIfQuadratic spares code that wakes every waiter at every event, which is slow but not wrong.
//
//go:norace
func setAsideIfQuadratic() {
	if run.Size > largeSize && run.Steps > largeSteps+stepsEach*(run.Size+run.events) {
		Halt(Stop{SetAside: true})
	}
}
