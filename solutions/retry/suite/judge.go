package retry

import (
	"errors"
	"time"

	"example.com/inflight/grader/kit"
)

// judge follows one call of Do, attempt by attempt. Once a step is wrong the rest mean little, so it stops there.
// An attempt's ID is its number, from 1.
type judge struct {
	*kit.History
	config
	scenario scenario
	call     *kit.Call
	// unused are the calls of Jitter whose answers no wait has yet been put down to.
	unused []kit.Entry[jitterCall]
	waits  []wait
}

func newJudge(h *kit.History, s scenario) *judge {
	return &judge{History: h, config: s.Config, scenario: s, call: h.Calls[0], unused: kit.Records[jitterCall](h)}
}

func (j *judge) outcome(k int) outcome { return attemptOf(j.scenario, k).Action }

// cancelledBy reports whether ctx had ended by an instant, and before Do returned.
func (j *judge) cancelledBy(at time.Duration) bool {
	return j.CancelledBefore(j.call, j.call.Returned) && !j.Later(j.call.Cancelled.At, at)
}

func (j *judge) firstFault() *kit.Fault {
	if len(j.Callbacks) == 0 {
		return j.withoutAttempts()
	}
	switch first := j.Callbacks[0]; {
	case j.call.PreCancelled():
		return kit.Faultf("cancel", "%v started, though ctx was cancelled before the call", first).
			WithHint("Look at the context before every attempt, the first too.").At(first.Started)
	case j.Later(first.Started.At, j.call.Arrived.At):
		return kit.Faultf("success", "%v did not start until %v", first, first.Started).
			WithHint("A wait belongs between two attempts.").At(first.Started).During(0, first.Started.At)
	}
	for i, c := range j.Callbacks {
		var next *kit.Callback
		if i+1 < len(j.Callbacks) {
			next = j.Callbacks[i+1]
		}
		if f := j.during(c); f != nil || !c.Ended.Happened() {
			return f
		}
		if f := j.after(c, next); f != nil {
			return f
		}
	}
	return nil
}

func (j *judge) withoutAttempts() *kit.Fault {
	switch returned := j.call.Returned; {
	case !returned.Happened():
	case !j.cancelledBy(j.call.Arrived.At):
		return kit.Faultf("success", "Do returned %s at %v, and never called fn", j.call.Outcome(), returned).
			WithHint("The brief lists what is invalid. Any other policy gets its first attempt at once.").At(returned)
	case j.Later(returned.At, j.call.Arrived.At), !j.call.ReportsCancel(j.call.Err):
		return kit.Faultf("cancel", "ctx was cancelled from the start, but Do returned %s at %v",
			j.call.Outcome(), returned).
			WithHint("A call that does nothing for its context's sake must say so, at once.").At(returned)
	}
	return nil
}

// during judges the context that an attempt was given.
func (j *judge) during(c *kit.Callback) *kit.Fault {
	f := j.CheckDerived([]*kit.Callback{c})
	if f == nil && j.CancelledBefore(j.call, j.call.Returned) {
		f = j.CheckCancelSeen([]*kit.Callback{c}, j.call.Cancelled.At, "ctx was cancelled")
	}
	if f != nil || !c.SawCancel.Happened() || j.CancelledBefore(j.call, c.SawCancel) {
		return f
	}
	return kit.Faultf("cancel", "the context of %v ended at %v, while ctx was live", c, c.SawCancel).
		WithHint("Only the caller may cut an attempt short. What else can end its context?").At(c.SawCancel)
}

// after judges what followed an attempt: the next, if there was one, or else the return.
func (j *judge) after(c, next *kit.Callback) *kit.Fault {
	switch kind, cancelled := j.outcome(c.ID).Kind, j.call.Cancelled; {
	case c.Err == nil:
		if f := j.endsWith(c, next, "success", "succeeded"); f != nil {
			return f.WithHint("Once fn has succeeded nothing else matters, not even the context.")
		}
		return j.returnsValue(c)
	case !c.Interrupted && (kind == failsForGood || kind == failsForGoodAndAsks):
		return j.endsWith(c, next, "permanent", "failed permanently").WithHint(
			"ErrPermanent may be wrapped, and outranks whatever else its error holds. Return that error whole.")
	case c.ID >= j.Attempts:
		return j.endsWith(c, next, "attempts", "failed and was the last allowed").WithHint("Attempts counts the " +
			"first call too. After the last there is nothing to wait for, and its error is the answer.")
	case next == nil:
		return j.givesUp(c)
	case c.SawCancel.Happened(), c.Script.CancelsCaller,
		j.CancelledBefore(j.call, j.call.Returned) && j.Later(next.Started.At, cancelled.At):
		return kit.Faultf("cancel", "ctx was cancelled at %v, yet %v started after that, at %v",
			cancelled, next, next.Started).At(next.Started).During(cancelled.At, next.Started.At).
			WithHint("However a wait ends, what looks at the context before the next attempt?")
	}
	return j.waited(c, next)
}

// endsWith holds when Do returns the attempt's error, or lack of one, at once.
func (j *judge) endsWith(c, next *kit.Callback, rule, how string) *kit.Fault {
	switch ended, returned := c.Ended.At, j.call.Returned; {
	case next != nil:
		return kit.Faultf(rule, "%v %s, but %v followed it", c, how, next).
			At(next.Started).During(ended, next.Started.At)
	case !returned.Happened():
	case j.Later(returned.At, ended):
		return kit.Faultf(rule, "%v %s, but Do waited another %v before it returned", c, how, returned.At-ended).
			At(returned).During(ended, returned.At)
	case !errors.Is(j.call.Err, c.Err) && (c.Err == nil || !j.reportsCancel()):
		return kit.Faultf(rule, "%v %s, but Do returned %s", c, how, j.call.Outcome()).At(returned)
	}
	return nil
}

func (j *judge) returnsValue(c *kit.Callback) *kit.Fault {
	got, want := kit.Records[returnedValue](j.History), j.outcome(c.ID).value(j.Instance, c.ID)
	if len(got) == 0 || got[0].Value.value == want {
		return nil
	}
	return kit.Faultf("success", "%v succeeded, but Do returned %#v in place of its %#v", c, got[0].Value.value, want).
		WithHint("Follow the value from fn to the return. Which variable holds it?").At(j.call.Returned)
}

func (j *judge) reportsCancel() bool {
	return j.cancelledBy(j.call.Returned.At) && j.call.ReportsCancel(j.call.Err)
}

// givesUp judges a run in which no attempt followed a failure, though the policy has one.
func (j *judge) givesUp(c *kit.Callback) *kit.Fault {
	ended, returned, wanted := c.Ended.At, j.call.Returned.Or(j.End), j.longestWanted(c.ID)
	if waited := min(returned, j.call.Cancelled.Or(returned)) - ended; j.Later(waited, wanted.length) {
		wanted.seen, wanted.cut = waited, true
		f := j.wrongWait(wanted, c)
		f.Event = j.call.Returned
		return f
	}
	deadline, cancelled := j.Deadline, j.call.Cancelled.At
	if j.Cancel.Kind == kit.ByDeadline {
		deadline = j.Cancel.At
	}
	hopeless := deadline > 0 && !j.Later(deadline-ended, wanted.length)
	switch due := max(cancelled, ended); {
	case j.Hung && !j.cancelledBy(returned):
		return nil
	case j.cancelledBy(returned) && j.Later(returned, due):
		return kit.Faultf("cancel", "ctx was cancelled at %v, but Do went on waiting %s",
			cancelled, j.Between(due, returned)).At(j.call.Returned).During(due, returned).On(c.Label).
			WithHint("A wait must watch the context as well as the clock.")
	case hopeless && j.call.Err != nil, j.reportsCancel():
		return nil
	case j.cancelledBy(ended) && errors.Is(j.call.Err, c.Err):
		return nil // the failure and the cancellation both apply
	case j.cancelledBy(returned):
		return kit.Faultf("cancel", "ctx was cancelled at %v, but Do returned %s", cancelled, j.call.Outcome()).
			WithHint("When the context ends a wait, the caller must be told the context's own reason.").
			At(j.call.Returned).During(cancelled, returned).On(c.Label)
	}
	rule, hint := j.whyGaveUp(c.ID)
	return kit.Faultf(rule, "Do returned %s after %d of %d attempts", j.call.Outcome(), c.ID, j.Attempts).
		WithHint(hint).At(j.call.Returned).During(ended, returned).On(c.Label)
}

func (j *judge) whyGaveUp(k int) (rule, hint string) {
	switch kind := j.outcome(k).Kind; {
	case k == j.Attempts-1 && j.Cancel.Kind != kit.ByDeadline:
	case j.Cancel.Kind == kit.ByDeadline && k < j.Attempts-1:
		return "cancel", "Giving up before a deadline is allowed only if the wait that is really due would reach it."
	case kind == asksToWait:
		return "retry-after", "An *AfterError asks for a wait, however long, and then another attempt."
	case kind == failsWithSameText:
		return "permanent", "An error is permanent if it matches ErrPermanent by errors.Is, whatever its text."
	case kind == failsCanceled || kind == failsTimedOut:
		return "attempts", "fn may have a time-out of its own. Only ctx can say that the caller has gone."
	}
	return "attempts", "Only a success, ErrPermanent or the context may end Do before its attempts are used up."
}
