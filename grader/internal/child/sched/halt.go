package sched

import (
	"fmt"
	"strings"
	"unsafe"

	"example.com/inflight/grader/internal/wire"
)

// Stop is why a run cannot go on.
type Stop struct {
	Cause wire.Cause
	// What completes "the solution ...". A Hang has none: the history tells who waits.
	What, Hint string
	// SetAside is set when the solution is only slow.
	SetAside bool
	// Culprit is the goroutine that was running.
	Culprit wire.Goroutine
}

var (
	stopped bool
	stops   = make(chan Stop, 1)
)

// Stops delivers the first Stop. Nothing of the run moves after it, and its process cannot play another.
func Stops() <-chan Stop { return stops }

// Signal stops the run from outside it, at the next line that it comes to.
//
//go:norace
func Signal(stop Stop) {
	culprit := rt.Holder()
	// The watchdog may look between two turns of a loop, as when the clock is being nudged.
	if run.playing && (culprit == nil || culprit.Last) && run.busiest != nil {
		culprit = run.busiest
	}
	signal(stop, culprit)
}

// Halt stops the run from inside it. It never returns.
//
//go:norace
func Halt(stop Stop) {
	signal(stop, rt.Holder())
	select {}
}

// haltBusiest is Halt for a loop without end, which may not be running when the goroutines that it starts are.
//
//go:norace
func haltBusiest(stop Stop) {
	signal(stop, run.busiest)
	select {}
}

//go:norace
func signal(stop Stop, culprit *goroutine) {
	if stopped {
		return
	}
	rt.Watch(false)
	stopped = true
	if stop.Culprit.Point = wire.NoPoint; culprit != nil {
		stop.Culprit = describe(culprit)
	}
	stops <- stop
}

//go:norace
func parkIfStopped() {
	if stopped {
		select {}
	}
}

// expectedPanic is a value with which a callback of this run has panicked.
type expectedPanic struct {
	value    any
	previous *expectedPanic
}

// ExpectPanic says that one of the suite's callbacks is about to panic with the value.
//
//go:norace
func ExpectPanic(value any) { run.panics = &expectedPanic{value, run.panics} }

// expected compares the two words of each interface. == would panic on
// some types, and would take an equal value of the solution's own for the callback's.
//
//go:norace
func expected(value any) bool {
	type words = [2]unsafe.Pointer
	for p := run.panics; p != nil; p = p.previous {
		if *(*words)(unsafe.Pointer(&p.value)) == *(*words)(unsafe.Pointer(&value)) {
			return true
		}
	}
	return false
}

// Panicked stops the run for a panic that nothing recovered.
func Panicked(value any) {
	if reporting() {
		return
	}
	rt.Watch(false)
	text := fmt.Sprint(value)
	if expected(value) {
		Halt(Stop{
			Cause: wire.Panic, What: "lets a callback's panic end the whole process",
			Hint: "recover works only in a deferred call on the goroutine that panicked.",
		})
	}
	exitIfSuiteIsAtFault("panics: " + text)
	haltOn("panics: ", text)
}

func fatal(reason string) {
	if !reporting() {
		exitIfSuiteIsAtFault("ends the process with a fatal error: " + reason)
		haltOn("ends the process with a fatal error: ", reason)
	}
}

func haltOn(what, reason string) {
	if strings.Contains(reason, "outside bubble") || strings.Contains(reason, "synctest bubble") {
		Halt(Stop{
			Cause: wire.Leftover, What: "uses a channel, timer or WaitGroup left over from an earlier, separate use",
		})
	}
	if strings.Contains(reason, "\n") {
		reason = fmt.Sprintf("%.300q", reason)
	}
	Halt(Stop{Cause: wire.Panic, What: fmt.Sprintf("%s%.400s", what, reason)})
}

func exited(status int) {
	if !reporting() {
		exitIfSuiteIsAtFault(fmt.Sprint("ends the process, with exit status ", status))
		Halt(Stop{
			Cause: wire.Panic, What: fmt.Sprint("ends the process, with exit status ", status),
			Hint: "os.Exit and log.Fatal end the caller's whole program. A library returns errors.",
		})
	}
}

// reporting is true once a stop is being reported. Nobody would hear of another, so it is left to end the process.
//
//go:norace
func reporting() bool { return stopped }
