package retry

import (
	"errors"
	"fmt"
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/grader/timeline"
	"example.com/inflight/solutions/internal/cancels"
	"example.com/inflight/solutions/internal/rules"
)

// judge follows one call of Do, attempt by attempt. Once a step is wrong the rest mean little, so it stops there.
type judge struct {
	*sim.History
	scenario
	seen *seen
	call *sim.Call
	// unused are the calls of Jitter whose answers no wait has yet been put down to.
	unused []sim.Entry[jitterCall]
	waits  []wait
}

// misstep is a violation, and the one rule that best explains it.
type misstep struct {
	sim.Violation
	rule string
}

func newJudge(t trace) *judge {
	return &judge{History: t.History, scenario: t.Scenario, seen: t.Seen, call: t.Calls[0], unused: t.Seen.jitters.All()}
}

func blame(rule, hint, format string, args ...any) *misstep {
	return &misstep{sim.Violation{Message: fmt.Sprintf(format, args...), Hint: hint}, rule}
}

// at places the misstep on the timeline, beside an attempt.
func (m *misstep) at(w *sim.Work, from, to time.Duration) *misstep {
	m.From, m.To, m.Lanes = from, to, []string{w.Script.Label}
	return m
}

// by names the moment that broke the rule.
func (m *misstep) by(event sim.Moment) *misstep {
	m.Event = event
	return m
}

// cancelledBy reports whether ctx had ended by an instant, and before Do returned.
func (j *judge) cancelledBy(at time.Duration) bool {
	return cancels.During(j.History, j.call) && !j.Later(j.call.Cancelled.At, at)
}

func (j *judge) firstMisstep() *misstep {
	if len(j.Works) == 0 {
		return j.withoutAttempts()
	}
	if first := j.Works[0]; j.Cancel.Kind == sim.Before || j.Cancel.Kind == sim.Deadline && j.Cancel.At <= 0 {
		return blame("cancel", "Look at the context before every attempt, the first too.",
			"attempt 1 started, though ctx was cancelled before the call").at(first, 0, 0).by(first.Started)
	} else if j.Later(first.Started.At, j.call.Arrived.At) {
		return blame("success", "A wait belongs between two attempts.",
			"attempt 1 did not start until %s", timeline.Clock(first.Started.At),
		).at(first, j.call.Arrived.At, first.Started.At).by(first.Started)
	}
	for i, w := range j.Works {
		var next *sim.Work
		if i+1 < len(j.Works) {
			next = j.Works[i+1]
		}
		if m := j.during(w); m != nil || !w.Ended.Happened() {
			return m
		}
		if m := j.after(i+1, w, next); m != nil {
			return m
		}
	}
	return nil
}

func (j *judge) withoutAttempts() *misstep {
	returned := j.call.Returned
	switch {
	case !returned.Happened():
		return nil
	case !j.cancelledBy(j.call.Arrived.At):
		return blame("success", "The brief lists what is invalid. Any other policy gets its first attempt at once.",
			"Do returned %s at %s, and never called fn", j.call.Outcome(), timeline.Clock(returned.At)).by(returned)
	case j.Later(returned.At, j.call.Arrived.At), !j.call.ReportsCancel(j.call.Err):
		return blame("cancel", "A call that does nothing for its context's sake must say so, at once.",
			"ctx was cancelled from the start, but Do returned %s at %s",
			j.call.Outcome(), timeline.Clock(returned.At)).by(returned)
	}
	return nil
}

// during judges the context that an attempt was given.
func (j *judge) during(w *sim.Work) *misstep {
	v := rules.Derived([]*sim.Work{w})
	if v == nil && cancels.During(j.History, j.call) {
		v = rules.SeeEnd(j.History, []*sim.Work{w}, j.call.Cancelled.At, "ctx was cancelled")
	}
	if v != nil {
		return &misstep{*v, "cancel"}
	}
	if saw := w.SawCancel; saw.Happened() && !cancels.Before(j.History, j.call, saw) {
		return blame("cancel", "Only the caller may cut an attempt short. What else can end its context?",
			"the context of %s ended at %s, while ctx was live", w.Script.Label, timeline.Clock(saw.At),
		).at(w, saw.At, saw.At).by(saw)
	}
	return nil
}

// after judges what followed the kth attempt: the next, if there was one, or else the return.
func (j *judge) after(k int, w, next *sim.Work) *misstep {
	switch outcome := j.attempt(k).Outcome; {
	case w.Err == nil:
		return j.endsWith(w, next, "success", "succeeded", "Once fn has succeeded nothing else matters, not even the context.")
	case !w.Interrupted && (outcome == failsForGood || outcome == failsForGoodAndAsks):
		return j.endsWith(w, next, "permanent", "failed permanently", "ErrPermanent may be wrapped, and outranks whatever else its error holds. Return that error whole.")
	case k >= j.Attempts:
		return j.endsWith(w, next, "attempts", "failed and was the last allowed", "Attempts counts the first call too. After the last there is nothing to wait for, and its error is the answer.")
	case next == nil:
		return j.givesUp(k, w)
	}
	if cancelled := j.call.Cancelled; w.SawCancel.Happened() || w.Script.CancelsCaller ||
		cancels.During(j.History, j.call) && j.Later(next.Started.At, cancelled.At) {
		return blame("cancel", "However a wait ends, what looks at the context before the next attempt?",
			"ctx was cancelled at %s, yet %s started after that, at %s", timeline.Clock(cancelled.At), next.Script.Label, timeline.Clock(next.Started.At),
		).at(next, cancelled.At, next.Started.At).by(next.Started)
	}
	return j.waited(k, w, next)
}

// endsWith holds when Do returns the outcome of w at once.
func (j *judge) endsWith(w, next *sim.Work, rule, how, hint string) *misstep {
	ended, returned := w.Ended.At, j.call.Returned
	fault := func(to time.Duration, format string, args ...any) *misstep {
		m := blame(rule, hint, "%s %s, but %s", w.Script.Label, how, fmt.Sprintf(format, args...))
		return m.at(w, ended, to).by(returned)
	}
	switch {
	case next != nil:
		m := fault(next.Started.At, "%s followed it", next.Script.Label)
		m.Lanes = append(m.Lanes, next.Script.Label)
		return m.by(next.Started)
	case !returned.Happened():
		return nil
	case j.Later(returned.At, ended):
		return fault(returned.At, "Do waited another %s before it returned", span(returned.At-ended))
	case w.Err == nil && j.call.Err == nil:
		if want := j.value(j.seen.instance, w.Script.ID); j.seen.value != want {
			hint = "Follow the value from fn to the return. Which variable holds it?"
			return fault(ended, "Do returned %#v in place of its %#v", j.seen.value, want)
		}
	case w.Err == nil, !errors.Is(j.call.Err, w.Err) && !j.reportsCancel():
		return fault(ended, "Do returned %s", j.call.Outcome())
	}
	return nil
}

func (j *judge) reportsCancel() bool {
	return j.cancelledBy(j.call.Returned.At) && j.call.ReportsCancel(j.call.Err)
}

// givesUp judges a run in which no attempt followed failure k, though the policy has one.
func (j *judge) givesUp(k int, w *sim.Work) *misstep {
	ended, returned := w.Ended.At, j.call.Returned.Or(j.End)
	wanted := j.longestWanted(k)
	waitedUntil := min(returned, j.call.Cancelled.Or(returned))
	if j.Later(waitedUntil-ended, wanted.length) {
		wanted.seen, wanted.cut = waitedUntil-ended, true
		return j.wrongWait(wanted, w).by(j.call.Returned)
	}
	if j.Hung && !j.cancelledBy(returned) {
		return nil
	}
	deadline, limited := j.deadline()
	hopeless := limited && !j.Later(deadline-ended, wanted.length)
	cancelled := j.call.Cancelled.At
	switch due := max(cancelled, ended); {
	case j.cancelledBy(returned) && j.Later(returned, due):
		return blame("cancel", "A wait must watch the context as well as the clock.",
			"ctx was cancelled at %s, but Do went on waiting %s",
			timeline.Clock(cancelled), rules.Between(j.History, due, returned),
		).at(w, due, returned).by(j.call.Returned)
	case hopeless && j.call.Err != nil, j.reportsCancel():
		return nil
	case j.cancelledBy(ended) && errors.Is(j.call.Err, w.Err):
		return nil // the failure and the cancellation both apply
	case j.cancelledBy(returned):
		return blame("cancel", "When the context ends a wait, the caller must be told the context's own reason.",
			"ctx was cancelled at %s, but Do returned %s", timeline.Clock(cancelled), j.call.Outcome(),
		).at(w, cancelled, returned).by(j.call.Returned)
	}
	rule, hint := j.whyGaveUp(k)
	m := blame(rule, hint, "Do returned %s after %d of %d attempts", j.call.Outcome(), k, j.Attempts)
	return m.at(w, ended, returned).by(j.call.Returned)
}

func (j *judge) whyGaveUp(k int) (rule, hint string) {
	switch outcome := j.attempt(k).Outcome; {
	case k == j.Attempts-1 && j.Cancel.Kind != sim.Deadline:
	case j.Cancel.Kind == sim.Deadline && k < j.Attempts-1:
		return "cancel", "Giving up before a deadline is allowed only if the wait that is really due would reach it."
	case outcome == asksToWait:
		return "retry-after", "An *AfterError asks for a wait, however long, and then another attempt."
	case outcome == failsInSameWords:
		return "permanent", "An error is permanent if it matches ErrPermanent by errors.Is, whatever its text."
	case outcome == failsCanceled || outcome == failsTimedOut:
		return "attempts", "fn may have a time-out of its own. Only ctx can say that the caller has gone."
	}
	return "attempts", "Only a success, ErrPermanent or the context may end Do before its attempts are used up."
}

func badPolicy(t trace) *sim.Violation {
	s := t.Scenario
	var what string
	switch {
	case s.Attempts < 1:
		what = fmt.Sprint("Attempts ", s.Attempts)
	case s.Base <= 0:
		what = "Base " + span(s.Base)
	case s.Max < s.Base:
		what = "a Max below Base"
	default:
		return nil
	}
	return rules.Rejected(t.History, t.Calls[0], what)
}
