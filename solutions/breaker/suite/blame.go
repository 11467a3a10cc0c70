package breaker

import (
	"cmp"
	"errors"
	"slices"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/words"
)

// specialRules say how certain calls count. A run that is right in all but that breaks such a rule.
var specialRules = []struct{ name, fact, hint string }{
	{"bad-args", "a call with a nil fn changes nothing", "Refuse it before the breaker hears of it."},
	{"stale", "a call from before an opening changes nothing",
		"When a call ends, how does the breaker know whether it has opened since that call was let in?"},
	{"panic", "a panic is a failure", "A panic skips the lines after fn, except deferred ones. Who records it?"},
	{"cancel", "a cancelled call counts only if it succeeds",
		"What does a cancelled call do to the count, and to the probe's place, for each way that it can end?"},
}

// checkModel finds the first entry that no order of the tied events allows.
func (r *run) checkModel(m model) *kit.Fault {
	impasse := m.check(r.effects)
	if impasse == nil {
		return nil
	}
	f := r.explain(m, impasse.State, r.effects[impasse.Effect].What, r.owners[impasse.Effect])
	for _, rule := range specialRules {
		if m.waived = rule.name; m.check(r.effects) == nil {
			f.Message += "; " + rule.fact
			return f.As(rule.name).WithHint(rule.hint)
		}
	}
	return f
}

func (r *run) explain(m model, s state, e event, c *kit.Caller) *kit.Fault {
	answered, did := cmp.Or(c.Served, c.Returned), "ran at"
	switch {
	case e.kind == waited:
		did = "waited until"
	case errors.Is(c.Err, r.errOpen) && e.kind == refused:
		did = "was refused at"
	case e.kind == refused:
		did = "returned " + c.Outcome() + " without running fn, at"
	}
	fault := func(rule, hint, though string, args ...any) *kit.Fault {
		return kit.Faultf(rule, "%v %s %v, though "+though, append([]any{c, did, answered}, args...)...).
			At(answered).During(e.at, answered.At).WithHint(hint)
	}
	anyFailed := slices.ContainsFunc(r.Callbacks, func(fn *kit.Callback) bool {
		return fn.Failed() && fn.Ended.Seq < answered.Seq
	})
	switch due, failures := s.opened+m.Cooldown, words.Count(s.failures, "failure"); {
	case s.probing:
		return fault("probe", "Is the probe's place checked and taken in one step, and kept until its outcome is "+
			"recorded? Others are refused meanwhile.", "the probe was still under way")
	case s.open && !m.cooling(s, e.at):
		const though = "the cooldown had ended at %v and no probe was running"
		if s.last == refusal && e.kind == refused {
			return fault("open", "What can move the end of the cooldown? Refusals must not.", though, due)
		}
		return fault("probe", "How does a call become the probe? Is its place free after the last one?", though, due)
	case s.last == tripped && e.kind == ran:
		return fault("trip", "Which errors count, and is the count changed, tested and acted on in one step?",
			"%s in a row had opened the breaker at %v", words.Count(m.Threshold, "failure"), s.opened)
	case s.last == probeFailed && e.kind == ran:
		return fault("probe", "One failed probe starts a new cooldown. Has it begun before its place is free?",
			"the probe had failed at %v", s.opened)
	case s.open:
		return fault("open", "From when is the cooldown counted, and what else can end it? A refusal never waits.",
			"the breaker was open from %v to %v", s.opened, due)
	case e.kind == refused && s.last == probeSucceeded:
		return fault("probe", "What does a successful probe reset, and is that one step?",
			"the probe had closed the breaker, with %s since", failures)
	case e.kind == refused && anyFailed:
		return fault("trip", "At which count does it open, and what does a success do to the count?",
			"the count stood at %s in a row", failures)
	}
	return fault("closed", "While it is closed, any number of calls run at once. Is a lock held while fn runs?",
		"the breaker was closed")
}
