package apiclient

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"example.com/inflight/grader/sim"
	"example.com/inflight/grader/timeline"
	"example.com/inflight/solutions/internal/words"
)

// atReturn is a violation that marks the moment that v returned.
func (v *visit) atReturn(hint, format string, args ...any) *sim.Violation {
	return &sim.Violation{
		Message: fmt.Sprintf(format, args...), Hint: hint,
		From: v.Returned.At, To: v.Returned.At, Lanes: []string{v.Label}, Event: v.Returned,
	}
}

// checkResult holds when a call returns what its replies, or its context, call for.
func (t *traffic) checkResult(v *visit) (rule, *sim.Violation) {
	switch {
	case !v.Returned.Happened() || v.Err != nil && t.explains(v):
		return "", nil
	case len(v.fetches) == 0:
		if t.cancelled(v) || v.Err == nil && len(v.results) == 0 {
			return "", nil
		}
		return ruleEmpty, v.atReturn("Having nothing to do is not a failure.",
			"with no paths, %s returned %s and %s", v.name(), words.Count(len(v.results), "result"), v.Outcome())
	case v.Err == nil && v.complete():
		return t.checkBodies(v)
	case t.stoppedByFailure(v):
		return t.hidesFailure(v)
	case v.stop != never:
		return ruleCancel, v.atReturn("If work was left undone, the caller must be told the context's own reason. If you wrap it, use %w.",
			"ctx ended at %s, but %s returned %s, which does not match ctx.Err()", timeline.Clock(v.stop), v.name(), v.Outcome())
	}
	return t.endsUnasked(v)
}

// explains reports whether v's error is one that it may return.
func (t *traffic) explains(v *visit) bool {
	if t.cancelled(v) && v.ReportsCancel(v.Err) || t.couldNotMeetDeadline(v) {
		return true
	}
	return slices.ContainsFunc(v.fetches, func(f *fetch) bool {
		// Once the caller has cancelled, no failure is the first error.
		return f.state == failed && (t.Tie(f.last().end().At, v.stop) || !t.stoppedByFailure(v)) && t.matches(v, f.last().reply)
	})
}

func (t *traffic) matches(v *visit, r reply) bool {
	switch {
	case r.err != nil:
		return errors.Is(v.Err, r.err)
	case r.status/100 != 2:
		return t.status(v.Err) == r.status
	}
	// A bad body may be worded in any way, but not as the cancellation that it caused.
	return !errors.Is(v.Err, context.Canceled)
}

func (t *traffic) hidesFailure(v *visit) (rule, *sim.Violation) {
	f, r := v.failure, v.failure.last().reply
	violation := v.atReturn("A body counts only if all of it arrived, and it is JSON.", "%s got %s, but %s returned %s", f.label, r.what(), v.name(), v.Outcome())
	violation.From, violation.Lanes = v.stop, []string{f.label, v.Label}
	switch {
	case r.err != nil:
		violation.Hint = "The caller must be able to find the transport's error with errors.Is. If you wrap it, use %w."
	case r.status/100 != 2:
		violation.Hint = "The caller must be able to find a *StatusError with errors.As, and the status in its Code."
		if v.Err != nil {
			violation.Message += fmt.Sprint(", which matches no *StatusError with Code ", r.status)
		}
	}
	if !v.plan.all {
		return ruleOf(r), violation
	}
	violation.Hint = "Follow the first error from its Get to the return. Can it be dropped, reworded without %w, or replaced by a later one?"
	return ruleFailFast, violation
}

// endsUnasked explains a call that did not give its results, though nothing failed and its context was live.
func (t *traffic) endsUnasked(v *visit) (rule, *sim.Violation) {
	blame := func(hint string, f *fetch, fact string) *sim.Violation {
		violation := v.atReturn(hint, "%s returned %s at %s, though %s %s", v.name(), v.Outcome(), timeline.Clock(v.Returned.At), f.label, fact)
		violation.Lanes = append(violation.Lanes, f.label)
		return violation
	}
	// The reply that came last is the likeliest cause of an error.
	if f := t.justGot(v, succeeded); f != nil && v.Err != nil && t.justGot(v, throttled) == nil {
		if v.plan.all && v.complete() && errors.Is(v.Err, context.Canceled) {
			return ruleOrder, blame("The caller did not cancel. Which context does that error come from?",
				f, "and every other path succeeded")
		}
		return ruleGet, blame("Every 2xx is a success, and a 204 has no JSON in it. Is the body read before it is closed or its context ends?",
			f, "got "+f.last().reply.what())
	}
	if f := v.first(throttled); f != nil {
		return ruleRetryAfter, blame("After a 429, wait and try again. Only the last attempt's 429 is an error.",
			f, fmt.Sprintf("had used %d of its %d attempts", len(f.exchanges), t.scenario.attempts))
	}
	if f := v.first(unanswered); f != nil {
		if v.plan.all && v.Err == nil {
			return "", nil // no-leaks explains it
		}
		return ruleGet, blame("A request lasts until its body has been read, and only the caller's context may cut it short.", f, "was still being answered")
	}
	if f := v.first(unsent); f != nil {
		switch {
		case v.plan.all && v.Err == nil:
			return ruleOnce, blame("Follow that path's index: who should have claimed it?", f, "was never requested")
		case !v.plan.all && len(t.exchanges) > 0 && v.Err != nil:
			return ruleRate, blame("A request with a live context waits for its token, however long that takes.", f, "was never requested")
		}
		return ruleGet, blame("Every request goes through Config.HTTP, or http.DefaultClient if that is nil.", f, "was not requested through HTTP")
	}
	return ruleGet, blame("With a good reply in hand, there is nothing to wait for or to fail on.", v.fetches[0], "had succeeded")
}

// justGot is a path that came to that state at the instant that v returned, or nil.
func (t *traffic) justGot(v *visit, s state) *fetch {
	for _, f := range v.fetches {
		if f.state == s && t.Tie(f.last().end().At, v.Returned.At) {
			return f
		}
	}
	return nil
}

func (t *traffic) checkBodies(v *visit) (rule, *sim.Violation) {
	const orderHint = "Paths finish in any order. What ties a body to its path's index?"
	fetches := v.fetches
	if t.scenario.quirk == repeatedPath {
		fetches = append(slices.Clip(fetches), fetches[0])
	}
	if len(v.results) != len(fetches) {
		return ruleOrder, v.atReturn(orderHint, "%s returned %s for %s", v.name(), words.Count(len(v.results), "result"), words.Count(len(fetches), "path"))
	}
	for i, f := range fetches {
		got, want := v.results[i], t.server.bodyOf(f.label, f.last().reply)
		if sameJSON(got, []byte(want)) {
			continue
		}
		rule, violation := ruleOrder, v.atReturn(orderHint, "result %d of %s is not the body of %s", i, v.name(), f.label)
		if !v.plan.all {
			rule, violation = ruleGet, v.atReturn("Return all of the body as it came, in memory that nothing will use again. A 204 has length 0.",
				"%s got %s, but did not return that body", f.label, f.last().reply.what())
		}
		violation.Lanes = append(violation.Lanes, f.label)
		violation.Details = []string{"wanted " + excerpt([]byte(want)), "got    " + excerpt(got)}
		return rule, violation
	}
	return "", nil
}

func excerpt(body []byte) string {
	return fmt.Sprintf("%#.40q, %s", bytes.TrimSpace(body), words.Count(len(body), "byte"))
}

// sameJSON takes two empty bodies as the same.
func sameJSON(a, b []byte) bool {
	return bytes.Equal(a, b) || json.Valid(a) && json.Valid(b) && reflect.DeepEqual(decode(a), decode(b))
}

func decode(valid []byte) (value any) {
	decoder := json.NewDecoder(bytes.NewReader(valid))
	decoder.UseNumber()
	_ = decoder.Decode(&value)
	return value
}

// checkReturn holds when a call returns as soon as its outcome is known and its requests have ended.
func (t *traffic) checkReturn(v *visit) (rule, *sim.Violation) {
	due, returned := v.Arrived.At, v.Returned.Or(t.End)
	for _, w := range v.works {
		due = max(due, w.Ended.Or(t.End))
	}
	rule, cause, hint := ruleKeepsBusy, "the last path ended", "The end of the last path should itself wake the caller."
	switch {
	case v.complete() && !t.Later(due, v.stop) && len(v.fetches) > 0 || v.failure != nil && !v.plan.all:
		if f := v.fetches[0]; !v.plan.all {
			rule, cause = ruleOf(f.last().reply), f.label+" got its last reply, "+f.last().reply.what()+","
			hint = "Once no attempt is to follow, there is nothing to wait for."
		}
	case t.stoppedByFailure(v):
		rule, cause, hint = ruleFailFast, v.failure.label+" failed", "A failure must end the other paths' waits as well as their requests."
	case v.stop != never:
		rule, cause = ruleCancel, "ctx was cancelled"
		hint = "What was it waiting for just then, and does that wait watch the context?"
	case len(v.fetches) == 0:
		rule, cause, hint = ruleEmpty, "it was given no paths", "With nothing to do, there is nothing to wait for."
	default:
		return "", nil
	}
	since := due
	if rule == ruleFailFast || rule == ruleCancel {
		since, due = v.stop, max(due, v.stop)
	}
	if !t.Later(returned, due) {
		return "", nil
	}
	outcome := "never returned"
	if v.Returned.Happened() {
		outcome = "did not return until " + timeline.Clock(returned)
	}
	return rule, &sim.Violation{
		Message: fmt.Sprintf("%s at %s, but %s %s", cause, timeline.Clock(since), v.name(), outcome),
		Hint:    hint, From: due, To: returned, Lanes: v.lanes(), Event: v.Returned,
	}
}
