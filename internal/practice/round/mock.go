package round

import (
	"example.com/inflight/grader/report"
	"example.com/inflight/internal/practice/history"
	"example.com/inflight/internal/practice/progress"
)

// MockGradings is how many gradings a mock interview allows.
const MockGradings = 3

// awaitsRequest holds a mock's saves back until a grading is asked for. With nobody to ask, each save is one.
// A request that the grader failed on still stands.
func (r *Round) awaitsRequest() bool {
	failed := r.last != nil && r.last.result.Verdict == report.Error
	return r.state.Mock && r.Attended && !r.regrade && !failed
}

// decideMock ends a mock interview on a pass or on its last grading, whatever has been saved since.
func (r *Round) decideMock() (over bool) {
	switch {
	case r.last == nil:
	case r.last.result.Verdict == report.Pass:
		r.end(history.Passed, min(r.last.at, r.state.Limit))
	case r.state.Attempts >= MockGradings:
		r.lose(min(r.clock.elapsed(), r.state.Limit))
		r.over = true
	}
	return r.over
}

// withoutHelp leaves a result's failures, but takes away their hints and the means to step through them.
func withoutHelp(result *report.Result) {
	for i := range result.Checks {
		check := &result.Checks[i]
		if check.Replay = ""; check.Explanation != nil {
			check.Explanation.Hint = ""
		}
	}
}

// OutOfGradings reports whether a mock interview ended on its last grading, before its time.
func (s Summary) OutOfGradings() bool {
	return s.Mock && s.Outcome == progress.TimedOut && s.Elapsed < s.Limit
}
