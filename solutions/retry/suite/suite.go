// Package retry is the suite of the retry kata.
package retry

import (
	"context"
	"time"

	"example.com/inflight/grader/kit"
)

// Solution is a solution's Do, and its two kinds of error. Values are interfaces, so that one can be nil.
type Solution struct {
	Do        func(context.Context, Policy, func(context.Context) (any, error)) (any, error)
	Permanent func() error
	After     func(delay time.Duration) error
}

// Policy has the fields of a solution's Policy.
type Policy struct {
	Attempts  int
	Base, Max time.Duration
	Jitter    func(time.Duration) time.Duration
}

// Main grades a solution.
func Main(solution Solution) {
	kit.Suite[config, outcome]{
		Cases:    cases,
		Generate: generate,
		Work:     []kit.Work{kit.HoldsBack},
		Drive:    func(r *kit.Run, s scenario) { drive(solution, r, s) },
		Check:    check,
		// A wait that is far too long looks like a hang.
		OnHang:   []string{"success", "attempts", "backoff", "jitter", "retry-after", "permanent", "cancel"},
		Allows:   allows,
		Describe: describe,
		Summarise: func(h *kit.History, s scenario) []string {
			j := newJudge(h, s)
			j.firstFault()
			return j.table()
		},
	}.Main()
}

func check(h *kit.History, s scenario) []*kit.Fault {
	if len(h.Calls) == 0 {
		return nil // the run that overlaps this one hung before it began
	}
	if invalid := s.Config.Invalid(); invalid != "" {
		return []*kit.Fault{h.CheckRefused(h.Calls[0], invalid)}
	}
	j := newJudge(h, s)
	f := j.firstFault()
	if f != nil {
		f.Details = j.table()
	}
	return []*kit.Fault{f}
}
