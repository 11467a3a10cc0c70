package dump

import (
	"strings"

	"example.com/inflight/grader/internal/wire"
)

// Crash is the runtime's last word, as found in a dead process's output.
type Crash struct {
	Printed string    // what the program itself had printed before
	Reason  string    // such as "fatal error: stack overflow"; empty if the runtime said nothing
	At      wire.Line // the submission's innermost call on the goroutine that was running
}

// FindCrash splits the output of a process that died. A child reports a panic itself, so this is for worse.
func FindCrash(output string) Crash {
	start := strings.LastIndex(output, "fatal error: ")
	if start < 0 {
		return Crash{Printed: output}
	}
	_, stacks, dumped := strings.Cut(output[start:], "\ngoroutine ")
	if !dumped {
		return Crash{Printed: output}
	}
	var crash Crash
	crash.Reason, _, _ = strings.Cut(output[start:], "\n")
	crash.Printed, _, _ = strings.Cut(output[:start], "runtime: goroutine stack exceeds")
	running, _, _ := strings.Cut(stacks, "\n\n")
	if found := lines(running); len(found) > 0 {
		crash.At = found[0]
	}
	return crash
}
