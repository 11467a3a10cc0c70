package kit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

const deferHint = "A panic skips every line after the call of fn, except those that were deferred."

// CheckResult is the rule result. No call returns unserved without a cancellation or a deadline to
// excuse it. A callback runs once, undisturbed, and its caller returns its outcome at once.
func (r Callers) CheckResult() *Fault {
	return r.Each(func(c Caller) *Fault {
		if c.Callback == nil {
			return r.waitsItsTurn(c)
		}
		return r.result(c)
	})
}

func (r Callers) waitsItsTurn(c Caller) *Fault {
	if c.Served.Happened() || !c.Returned.Happened() || r.CancelledBy(c, c.Returned.At) || r.GaveUp(c) {
		return nil
	}
	return Faultf(ruleResult, "%v returned %s at %v without having had its turn, though its context was live",
		c, c.Outcome(), c.Returned).
		At(c.Returned).WithHint("A caller with a live context waits for its turn, however many others wait.")
}

func (r Callers) result(c Caller) *Fault {
	switch fn, early := c.Callback, r.returnsEarly(c); {
	case len(c.Runs) > 1:
		return Faultf(ruleResult, "the fn of %v ran %d times", c, len(c.Runs)).At(c.Runs[1].Started).
			WithHint("Who may call fn? Once it has been called, nobody else must.")
	case !c.Returned.Happened(), early != nil && r.CancelledBy(c, c.Returned.At):
		return nil // terminates and cancel explain these
	case early != nil:
		return early.As(ruleResult).WithHint("The call must block until its own fn has returned.")
	case fn.SawCancel.Happened() && !r.CancelledBy(c, fn.SawCancel.At):
		return Faultf(ruleResult, "the context of %v's fn ended at %v, though %v was not cancelled",
			c, fn.SawCancel, c).
			At(fn.SawCancel).WithHint("Whose context does fn get, and who else can cancel it?")
	case r.Later(c.Returned.At, fn.Ended.At):
		return Faultf(ruleResult, "the fn of %v ended at %v, but its call did not return until %v",
			c, fn.Ended, c.Returned).
			WithHint("What does the call still do, or wait for, once its own fn has returned?").
			At(c.Returned).During(fn.Ended.At, c.Returned.At)
	case fn.Panicked || r.passesOn(c):
		return nil
	}
	const hint = "Once fn has run, " +
		"its outcome is the answer, whatever became of the context. If you wrap an error, use %w."
	gave, got := "nil", c.Outcome()
	if c.Callback.Err != nil {
		if gave = fmt.Sprintf("the error %q", c.Callback.Err); c.Err != nil {
			got += ", which does not match it"
		}
	}
	return Faultf(ruleResult, "the fn of %v returned %s, but its call returned %s", c, gave, got).
		At(c.Returned).WithHint(hint)
}

func (r Callers) returnsEarly(c Caller) *Fault {
	f := r.CheckWaitedFor(c.Call, c.Runs)
	if f != nil {
		f.Message = fmt.Sprintf("%s returned at %s, before its fn had ended", c.Label, Clock(c.Returned.At))
	}
	return f
}

// passesOn accepts the context's error for fn's: when two apply, either will do.
func (r Callers) passesOn(c Caller) bool {
	if c.Callback.Err == nil {
		return c.Err == nil && !c.Panicked
	}
	return errors.Is(c.Err, c.Callback.Err) || r.CancelledBy(c, c.Returned.At) && c.ReportsCancel(c.Err)
}

// CheckPanic is the rule panic: a callback's own caller hears of its panic, by
// panicking or as an error, and the others are served as ever. It copes with a hung run.
func (r Callers) CheckPanic() *Fault {
	if !slices.ContainsFunc(r.Callbacks, func(c *Callback) bool { return c.Panicked }) {
		return nil
	}
	return cmp.Or(r.Each(hearsOfPanic), r.CheckResult().As(rulePanic), r.Each(r.outlivesPanic))
}

func hearsOfPanic(c Caller) *Fault {
	switch panicked := c.Callback != nil && c.Callback.Panicked; {
	case panicked && c.Returned.Happened() && !c.Panicked && c.Err == nil:
		return Faultf(rulePanic, "the fn of %v panicked, but its call returned no error", c).At(c.Returned).
			WithHint("Whatever stops a panic must turn it into an error. Does that error reach the caller?")
	case !panicked && c.Panicked:
		return Faultf(rulePanic, "another caller's panic came out of the call of %v", c).At(c.Returned).
			WithHint("On whose goroutine does each fn run?")
	}
	return nil
}

func (r Callers) outlivesPanic(c Caller) *Fault {
	if c.Returned.Happened() {
		return nil
	}
	return Faultf(rulePanic, "after a panic in fn, %v never returned", c).During(c.Arrived.At, r.End).
		WithHint(deferHint)
}
