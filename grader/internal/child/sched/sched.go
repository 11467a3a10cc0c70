// Package sched decides everything in a run that Go leaves to chance, and stops runs that will never end.
//
// Its state is plain memory in go:norace functions. One goroutine runs at a
// time, and a lock or an atomic here would hide the submission's races.
package sched

import (
	"runtime/debug"
	"time"

	"example.com/inflight/grader/internal/baton/hooks"
	"example.com/inflight/grader/internal/wire"
)

type goroutine = hooks.Goroutine

var rt = &hooks.Runtime

// Plan is how one run is scheduled and bounded.
type Plan struct {
	Schedule wire.Schedule
	Size     int           // tasks, callers or slots, whichever is most
	Horizon  time.Duration // the longest that a right solution goes without an event
	Stall    time.Duration // how long a pre-emption lasts, if it is to take time

	ReducedLimits bool
	EveryLine     bool
	Traced        bool
}

// Outcome is what the scheduler saw of a run.
type Outcome struct {
	Now            time.Duration // on the virtual clock
	Undisturbed    bool          // it ran under the plainest schedule
	Leaked         int           // goroutines left alive
	Nudged         time.Duration
	PeakGoroutines int
	Steps          int // weighted by what they cost
	// Timers is set if a timer started any goroutine.
	Timers bool
	// Paths is the same for two runs in which each goroutine ran the same lines.
	Paths uint64
	// Decisions is valid until the next run. It is Complete unless there were too many.
	Decisions []Decision
	Complete  bool
}

type state struct {
	Plan
	Outcome
	queue
	choices
	budget
	playing bool
	began   int64
	born    int
	alive   int
	harness int  // how many of those alive are the suite's
	adopt   bool // the next to be born is too
	timers  uint32
	panics  *expectedPanic
	busiest *goroutine // of those alive, the one that has passed the most pause points
}

var (
	run   state
	files []string
	// between is the point last passed outside any run.
	between  = wire.NoPoint
	activity int // steps and events
	progress int // events and run boundaries
)

// Configure is called once, before the submission initialises. names are its files, as stack traces have them.
//
//go:norace
func Configure(points int, names []string) {
	files = names
	timesAsked = make([]int, (points+1)*int(wire.Choices))
	rt.Born, rt.Ended, rt.Ready, rt.Next, rt.Blocked = born, ended, ready, next, blocked
	rt.Select, rt.Armed = chooseCase, armed
	rt.Panicked, rt.Fatal, rt.Exited = Panicked, fatal, exited
}

// Play calls main in a new stretch of virtual time. If the run is stopped, Play never returns; see Stops.
//
//go:norace
func Play(plan Plan, main func()) Outcome {
	run = state{Plan: plan, playing: true, adopt: true}
	run.queue.reset(plan.Size)
	run.choices.reset(plan.Schedule.Order)
	journal.reset(plan.Traced)
	progress++
	rt.Watch(true)
	rt.Run(func() { begin(); main() })
	return Finish()
}

//go:norace
func begin() { run.began, rt.Self().Last = rt.Now(), true }

// Finish ends a run's accounts. It is exported for a run that was stopped.
//
//go:norace
func Finish() Outcome {
	rt.Watch(false)
	progress++
	journal.notePrints()
	run.playing, run.Now = false, time.Duration(rt.Now()-run.began)
	run.Undisturbed = run.Schedule.Order == wire.OldestFirst && run.Schedule.Most+len(run.Schedule.Deviations) == 0
	run.Leaked, run.Decisions, run.Complete = run.alive, decisions[:run.decided], run.decided < len(decisions)
	return run.Outcome
}

// Playing reports whether a run has begun and not finished.
//
//go:norace
func Playing() bool { return run.playing }

// At is a pause point. A rewritten submission calls it before each statement.
//
//go:norace
func At(point int, effect wire.Effect) {
	activity++
	if rt.Self == nil {
		return // an ordinary test of the rewriter
	}
	g := rt.Self()
	if g == nil {
		between = point
		return
	}
	parkIfStopped()
	g.Point = point
	if g.Steps++; run.busiest == nil || g.Steps > run.busiest.Steps {
		run.busiest = g
	}
	// Starting afresh keeps a draw that happens only in a process's first run from shifting all later ones.
	g.Random = uint64(run.Schedule.Order)<<40 ^ uint64(g.ID)<<24 ^ g.Steps
	run.Steps++
	if effect != wire.Local {
		run.Paths += mix(uint64(g.ID)<<20 ^ uint64(point))
		run.Steps += sharedCost
		run.shared++
	}
	if run.lines++; run.lines%sampleEvery == 0 {
		audit(g)
	}
	switch {
	case effect == wire.Releases:
		g.Unmarked = false
	case effect != wire.Local || run.EveryLine:
		offerPause(g, point)
		g.Unmarked = g.Unmarked && effect == wire.Local && !run.EveryLine
	}
	g.PlainOp = effect == wire.Channel
	if run.Traced {
		journal.add(g, wire.Ran, 0)
	}
}

// After is a pause point in an expression, between loading a value and using it.
func After[T any](point int, loaded T) T {
	At(point, wire.Shared)
	return loaded
}

// Await calls wait, which is the suite's own way of passing time, and may not block at all.
// Either way the schedule has one chance to let others go first.
func Await(wait func()) {
	beforeAwait()
	wait()
	afterAwait()
}

//go:norace
func beforeAwait() {
	if g := rt.Self(); g != nil {
		g.PlainOp = true
	}
}

//go:norace
func afterAwait() {
	if g := rt.Self(); g != nil && run.Stall == 0 {
		offerPause(g, wire.NoPoint)
		g.Unmarked, g.PlainOp = true, false
	}
}

// Event notes that the scenario saw something happen. key is its name in the Journal.
//
//go:norace
func Event(key int) {
	activity++
	progress++
	if g := rt.Self(); g != nil {
		parkIfStopped()
		spendEvent()
		if run.Traced {
			journal.add(g, wire.Event, key)
		}
	}
}

// Go starts a goroutine of the suite's own.
//
//go:norace
func Go(f func()) {
	run.adopt = true
	go f()
}

// Wait returns when every other goroutine of the run is blocked, and none only for a nudge of the clock or a stall.
//
//go:norace
func Wait() {
	for rt.Wait(); run.napping > 0; rt.Wait() {
		time.Sleep(max(time.Nanosecond, run.Stall))
	}
}

// Pulse returns two counters: one moves with any step or event, the other only with events.
//
//go:norace
func Pulse() (anything, events int) { return activity + progress, progress }

// Races counts the data races reported so far.
func Races() int { return rt.Races() }

// IgnoreRaces turns the race detector off for the rest of the process.
func IgnoreRaces() {
	rt.Blind()
	debug.SetGCPercent(150) // memory is cheaper, with no shadow of it to keep
}

// DropPools empties every sync.Pool, which a collection does not do during a run.
func DropPools() { rt.DropPools() }

//go:norace
func born(g, parent *goroutine) {
	run.born++
	run.alive++
	run.Steps += switchCost
	g.ID, g.Point, g.PlainOp = run.born, wire.NoPoint, true
	g.Harness, g.Timer = run.adopt, parent == nil && !run.adopt
	g.Random = uint64(run.Schedule.Order)<<40 ^ uint64(g.ID)<<24
	if run.adopt {
		run.adopt = false
		run.harness++
	} else if parent != nil {
		g.Point = parent.Point
	}
	run.Timers = run.Timers || g.Timer
	run.PeakGoroutines = max(run.PeakGoroutines, run.alive-run.harness)
	journal.noteBirth(g)
}

//go:norace
func ended(g *goroutine) {
	run.alive--
	if run.busiest == g {
		run.busiest = nil
	}
	if g.Harness {
		run.harness--
	}
	if run.Traced && !g.Last {
		journal.add(g, wire.Ended, 0)
	}
}

//go:norace
func blocked(g *goroutine) {
	if run.Traced && !g.Last {
		journal.add(g, wire.Blocked, 0)
	}
}

// mix is splitmix64. math/rand is instrumented, so sharing it would be a race.
//
//go:norace
func mix(z uint64) uint64 {
	z += 0x9e3779b97f4a7c15
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}
