package dump

import (
	"strings"

	"example.com/inflight/grader/internal/wire"
)

// Access is one side of a data race.
type Access struct {
	Write bool
	Lines []wire.Line // the submission's frames, innermost first
	// Atomic names the function of sync/atomic that made it, if one did. The detector leaves out that one's caller.
	Atomic string
	// Declared is set if package sync only declared it to the detector. Its caller is left out too.
	Declared bool
}

// Race reads the two accesses of the first report in a race detector's log.
// It also reports whether the submission appears anywhere in that report.
func Race(log string) (accesses []Access, involved bool) {
	_, report, ok := strings.Cut(log, "WARNING: DATA RACE\n")
	if !ok {
		return nil, false
	}
	report, _, _ = strings.Cut(report, "\n==================")
	for block := range strings.SplitSeq(report, "\n\n") {
		verb, _, isAccess := strings.Cut(strings.ToLower(block), " at 0x")
		if isAccess && !strings.Contains(verb, "\n") && len(accesses) < 2 {
			access := Access{Write: strings.HasSuffix(verb, "write"), Lines: lines(block)}
			_, frames, _ := strings.Cut(block, "\n")
			if function, ok := strings.CutPrefix(strings.TrimSpace(frames), "sync/atomic."); ok {
				access.Atomic, _, _ = strings.Cut(function, "(")
			}
			top, _, _ := strings.Cut(strings.TrimSpace(frames), "\n")
			access.Declared = top == "runtime.raceread()" || top == "runtime.racewrite()"
			accesses = append(accesses, access)
		}
	}
	return accesses, len(lines(report)) > 0
}
