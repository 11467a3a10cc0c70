package round

import (
	"errors"
	"time"

	"example.com/inflight/grader/report"
	"example.com/inflight/internal/practice/progress"
)

// Phase is what the clock is doing.
type Phase int

// The phases.
const (
	Running  Phase = iota
	TimeUp         // the save that was on disk at zero has no verdict yet
	Overtime       // the time-out is recorded
)

// Status is what there is to show of a round.
type Status struct {
	Phase  Phase
	Paused bool
	Limit  time.Duration
	// Elapsed is in whole seconds.
	Elapsed  time.Duration
	Attempts int
	Hints    int
	Grading  bool
	// BusyWith names the grader's slow one-off work, if any.
	BusyWith string
	// Result is the latest result, or nil. Each grading gives a new pointer.
	Result *report.Result
	// Trouble tells of a file that cannot be read or written.
	Trouble string
}

func (r *Round) status() Status {
	status := Status{
		Paused: r.clock.stopped(),
		Limit:  r.state.Limit, Elapsed: r.clock.elapsed().Truncate(time.Second),
		Attempts: r.state.Attempts, Hints: min(r.state.Hints, r.Hints),
		Grading: r.grading, BusyWith: r.busyWith,
	}
	switch {
	case r.timeIsUp():
		status.Phase = TimeUp
	case r.state.Outcome == progress.TimedOut || r.state.Outcome == progress.PassedInOvertime:
		status.Phase = Overtime
	}
	if r.last != nil {
		status.Result = &r.last.result
	}
	if err := errors.Join(r.readErr, r.writeErr); err != nil {
		status.Trouble = err.Error()
	}
	return status
}
