package sched

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"example.com/inflight/grader/internal/wire"
)

// exitIfSuiteIsAtFault ends the process if the accident under way began in the kata's own code.
// It must be called straight from the hook that was told of the accident.
func exitIfSuiteIsAtFault(what string) {
	frame, ok := suiteFrame(accidentFrames())
	if !ok || provoked(what, frame) {
		return
	}
	file, _ := wire.SuiteFile(frame.File)
	fmt.Fprintf(os.Stderr, "\n%s%s:%d: %.400s\n", wire.SuiteFaultPrefix, file, frame.Line, what)
	syscall.Exit(wire.FaultCode)
}

// provoked recognises what a solution can bring about in a suite that is right.
func provoked(what string, frame runtime.Frame) bool {
	// The built-in suites call what a solution returns without looking for nil.
	builtIn := strings.HasPrefix(frame.File, wire.BuiltInKatas)
	returnedNil := builtIn && Playing() && strings.Contains(what, "nil pointer")
	// An iterator that goes on after a break panics in its caller's loop.
	return returnedNil || strings.Contains(what, "range function") || strings.Contains(what, "bubble")
}

// accidentFrames lists the calls that led to the accident, innermost first. Of several panics it takes the first.
func accidentFrames() (frames []runtime.Frame) {
	const ownFrames = 4 // up to the hook
	callers := make([]uintptr, 512)
	all := runtime.CallersFrames(callers[:runtime.Callers(ownFrames, callers)])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = all.Next()
		if frames = append(frames, frame); frame.Function == "runtime.gopanic" {
			frames = frames[:0]
		}
	}
	return frames
}

// suiteFrame finds the suite's line that is to blame. A library answers to its caller. So does the kit,
// unless a solution led there: that is a scripted panic, or a callback that was given nonsense.
func suiteFrame(frames []runtime.Frame) (runtime.Frame, bool) {
	inSolution := func(frame runtime.Frame) bool { return slices.Contains(files, frame.File) }
	for i, frame := range frames {
		if _, inSuite := wire.SuiteFile(frame.File); inSuite {
			return frame, true
		}
		inKit := strings.HasPrefix(frame.Function, "example.com/inflight/grader/")
		if inSolution(frame) || inKit && slices.ContainsFunc(frames[i:], inSolution) {
			break
		}
	}
	return runtime.Frame{}, false
}
