package callers

import (
	"errors"
	"fmt"

	"example.com/inflight/grader/sim"
	"example.com/inflight/grader/timeline"
	"example.com/inflight/solutions/internal/rules"
)

// BadArgs is the bad-args rule of the constructor.
func BadArgs[C Config[C], O any](t sim.Trace[Scenario[C], O]) *sim.Violation {
	if what := t.Scenario.Config.Invalid(); what != "" {
		return rules.Rejected(t.History, t.Built, what)
	}
	return nil
}

// Each returns the first violation that check finds among the visits.
func (r Run) Each(check func(Visit) *sim.Violation) *sim.Violation {
	for _, v := range r.Visits {
		if violation := check(v); violation != nil {
			return violation
		}
	}
	return nil
}

// Blame is a violation that marks v's lane at the moment that it returned.
func (r Run) Blame(v Visit, hint, format string, args ...any) *sim.Violation {
	return r.blameAt(v, v.Returned, hint, format, args...)
}

func (r Run) blameAt(v Visit, event sim.Moment, hint, format string, args ...any) *sim.Violation {
	return &sim.Violation{
		Message: fmt.Sprintf(format, args...), Hint: hint,
		From: event.Or(r.End), To: event.Or(r.End), Lanes: []string{v.Label}, Event: event,
	}
}

// Cancels is the cancel rule for callers who wait. It copes with a hung run.
func (r Run) Cancels() *sim.Violation {
	return r.Each(func(v Visit) *sim.Violation {
		return sim.First(r.takesNothing(v), r.Leaves(v), r.reportsCancel(v))
	})
}

func (r Run) takesNothing(v Visit) *sim.Violation {
	const hint = "Does every path look at the context before it takes anything, even when there is no need to wait?"
	switch {
	case v.PreCancelled() && v.Work != nil:
		return r.blameAt(v, v.Granted, hint, "%s ran, though its context had ended before the call", v.Label)
	case v.PreCancelled() && v.Granted.Happened():
		return r.Blame(v, hint, "%s returned no error, though its context had ended before the call", v.Label)
	case v.Work != nil && r.cancelledInCall(v) && r.Later(v.Granted.At, v.Cancelled.At):
		violation := r.blameAt(v, v.Granted,
			"Does every wait also watch the context, and does a caller who leaves give up its place?",
			"%s was cancelled at %s while it waited, yet it ran at %s",
			v.Label, timeline.Clock(v.Cancelled.At), timeline.Clock(v.Granted.At))
		violation.From = v.Cancelled.At
		return violation
	}
	return nil
}

// Leaves holds when v, unless its callback started, has returned by the instant of its cancellation.
func (r Run) Leaves(v Visit) *sim.Violation {
	returned := v.Returned.Or(r.End)
	if v.Work != nil || !v.Cancelled.Happened() || !r.Later(returned, v.Cancelled.At) {
		return nil
	}
	outcome := "never returned"
	if v.Returned.Happened() {
		outcome = "did not return until " + timeline.Clock(returned)
	}
	return &sim.Violation{
		Message: fmt.Sprintf("%s was cancelled at %s, but %s", v.Label, timeline.Clock(v.Cancelled.At), outcome),
		Hint:    "What was it blocked on just then? A sleep, a lock and a bare channel operation do not watch the context.",
		From:    v.Cancelled.At, To: returned, Lanes: []string{v.Label}, Event: v.Returned,
	}
}

func (r Run) reportsCancel(v Visit) *sim.Violation {
	if v.Granted.Happened() || !v.Returned.Happened() || !r.CancelledBy(v, v.Returned.At) || v.ReportsCancel(v.Err) || r.GaveUp(v) {
		return nil
	}
	return r.Blame(v, "The caller must be told the context's own reason. If you wrap it, use %w.",
		"%s was cancelled at %s, but returned %s, which does not match ctx.Err()", v.Label, timeline.Clock(v.Returned.At), v.Outcome())
}

// Served holds when no call returns ungranted without a cancellation or a deadline to excuse it.
// Result includes it. A kata without callbacks lists it under the rule that promises a grant.
func (r Run) Served() *sim.Violation { return r.Each(r.served) }

func (r Run) served(v Visit) *sim.Violation {
	if v.Granted.Happened() || !v.Returned.Happened() || r.CancelledBy(v, v.Returned.At) || r.GaveUp(v) {
		return nil
	}
	return r.Blame(v, "A caller with a live context waits for its turn, however many others wait.",
		"%s returned %s at %s without having had its turn, though its context was live",
		v.Label, v.Outcome(), timeline.Clock(v.Returned.At))
}

// RunningSeeCancel is the part of the cancel rule about callbacks that have
// started: they see the cancellation, and their callers wait for them.
func (r Run) RunningSeeCancel() *sim.Violation {
	return sim.First(rules.Derived(r.Works), r.Each(func(v Visit) *sim.Violation {
		if v.Work == nil || !r.cancelledInCall(v) {
			return nil
		}
		return sim.First(rules.SeeEnd(r.History, v.Runs, v.Cancelled.At, v.Label+" was cancelled"), r.outlasts(v))
	}))
}

func (r Run) outlasts(v Visit) *sim.Violation {
	violation := rules.Outlived(v.Call, v.Runs)
	if violation != nil {
		violation.Message = fmt.Sprintf("%s returned at %s, before its fn had ended", v.Label, timeline.Clock(v.Returned.At))
	}
	return violation
}

// Result is the result rule: fn runs once, undisturbed, and its caller returns its outcome at once.
func (r Run) Result() *sim.Violation { return r.Each(r.result) }

func (r Run) result(v Visit) *sim.Violation {
	w := v.Work
	switch {
	case w == nil:
		return r.served(v)
	case len(v.Runs) > 1:
		return r.blameAt(v, v.Runs[1].Started, "Who may call fn? Once it has been called, nobody else must.",
			"the fn of %s ran %d times", v.Label, len(v.Runs))
	case !v.Returned.Happened():
		return nil
	case r.outlasts(v) != nil:
		if r.CancelledBy(v, v.Returned.At) {
			return nil // the cancel rule explains it
		}
		violation := r.outlasts(v)
		violation.Hint = "Do must block until its own fn has returned."
		return violation
	case w.SawCancel.Happened() && !r.CancelledBy(v, w.SawCancel.At):
		return r.blameAt(v, w.SawCancel, "Whose context does fn get, and who else can cancel it?",
			"the context of %s's fn ended at %s, though %s was not cancelled", v.Label, timeline.Clock(w.SawCancel.At), v.Label)
	case r.Later(v.Returned.At, w.Ended.At):
		violation := r.Blame(v, "What does Do still do, or wait for, once its own fn has returned?",
			"the fn of %s ended at %s, but Do did not return until %s", v.Label, timeline.Clock(w.Ended.At), timeline.Clock(v.Returned.At))
		violation.From = w.Ended.At
		return violation
	case w.Panicked || r.passesOn(v):
		return nil
	}
	gave := "nil"
	if w.Err != nil {
		gave = fmt.Sprintf("the error %q", w.Err)
	}
	return r.Blame(v, "Once fn has run, its outcome is the answer, whatever became of the context. If you wrap an error, use %w.",
		"the fn of %s returned %s, but Do returned %s", v.Label, gave, v.Outcome()+mismatch(v))
}

func mismatch(v Visit) string {
	if v.Err != nil && v.Work.Err != nil {
		return ", which does not match it"
	}
	return ""
}

// passesOn accepts the context's error for fn's: when two apply, either will do.
func (r Run) passesOn(v Visit) bool {
	if v.Work.Err == nil {
		return v.Err == nil && !v.Panicked
	}
	return errors.Is(v.Err, v.Work.Err) || r.CancelledBy(v, v.Returned.At) && v.ReportsCancel(v.Err)
}

// HasPanic reports whether a callback panicked.
func (r Run) HasPanic() bool {
	for _, w := range r.Works {
		if w.Panicked {
			return true
		}
	}
	return false
}

// Panics is the panic rule: the caller hears of it, and the others are served as
// ever. It copes with a hung run. A kata adds its own checks that the slot was freed in time.
func (r Run) Panics() *sim.Violation {
	if !r.HasPanic() {
		return nil
	}
	return sim.First(r.Each(r.hearsOfPanic), r.Result(), r.Each(r.outlivesPanic))
}

func (r Run) hearsOfPanic(v Visit) *sim.Violation {
	panicked := v.Work != nil && v.Work.Panicked
	switch {
	case panicked && v.Returned.Happened() && !v.Panicked && v.Err == nil:
		return r.Blame(v, "Whatever stops a panic must turn it into an error. Does that error reach the caller?",
			"the fn of %s panicked, but Do returned no error", v.Label)
	case !panicked && v.Panicked:
		return r.Blame(v, "On whose goroutine does each fn run?", "another caller's panic came out of the call of %s", v.Label)
	}
	return nil
}

func (r Run) outlivesPanic(v Visit) *sim.Violation {
	if v.Returned.Happened() {
		return nil
	}
	violation := r.Blame(v, "A panic skips every line after the call of fn, except those that were deferred.", "after a panic in fn, %s never returned", v.Label)
	violation.From = v.Arrived.At
	return violation
}
