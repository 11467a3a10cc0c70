package round

import (
	"errors"
	"time"

	"example.com/inflight/grader/report"
	"example.com/inflight/internal/practice/history"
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
	Phase Phase
	// Waiting is set until the clock has been started.
	Waiting, Paused bool
	history.Terms
	Limit time.Duration
	// Elapsed is in whole seconds.
	Elapsed  time.Duration
	Attempts int
	Hints    progress.Hints
	Grading  bool
	// BusyWith names the grader's slow one-off work, if any.
	BusyWith string
	// Result is the latest result, or nil. Each grading gives a new pointer.
	Result *report.Result
	// Trouble tells of a file that cannot be read or written.
	Trouble string
	// Withheld is set while a hunt's failure is held back. Guess is the rule that the learner named, if any.
	Withheld bool
	Guess    string
	Spotted  bool
}

func (r *Round) status() Status {
	status := Status{
		Waiting: r.reading.waiting, Paused: r.paused(), Terms: r.state.Terms,
		Limit: r.state.Limit, Elapsed: r.clock.elapsed().Truncate(time.Second),
		Attempts: r.state.Attempts, Hints: r.state.Hints,
		Grading: r.grading, BusyWith: r.busyWith,
		Withheld: r.withholds(), Guess: r.state.Guess, Spotted: r.state.Spotted,
	}
	switch {
	case r.timeIsUp():
		status.Phase = TimeUp
	case r.state.Outcome == progress.TimedOut || r.state.Outcome == progress.PassedInOvertime:
		status.Phase = Overtime
	}
	if r.last != nil && (!status.Withheld || r.last.result.Verdict != report.Fail) {
		status.Result = &r.last.result
	}
	if err := errors.Join(r.readErr, r.writeErr); err != nil {
		status.Trouble = err.Error()
	}
	return status
}
