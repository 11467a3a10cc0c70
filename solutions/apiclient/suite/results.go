package apiclient

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/words"
)

// wrongResult finds that a call did not return what its replies, or its context, call for.
func (t *traffic) wrongResult(c *caller) (f *kit.Fault) {
	switch {
	case !c.Returned.Happened() || c.Err != nil && t.mayReturnErr(c):
	case len(c.fetches) == 0:
		if !t.cancelled(c) && (c.Err != nil || len(c.results) > 0) {
			f = kit.Faultf("empty", "with no paths, %v returned %s and %s", c, words.Count(len(c.results), "result"),
				c.Outcome()).WithHint("Having nothing to do is not a failure.")
		}
	case c.Err == nil && c.complete():
		f = t.wrongBody(c)
	case c.failure != nil:
		return t.hidesFailure(c).At(c.Returned).During(c.stop, c.Returned.At).On(c.Label)
	case c.stop != never:
		f = kit.Faultf("cancel", "ctx ended at %v, but %s returned %s, which does not match ctx.Err()",
			c.stop, c.name(), c.Outcome()).WithHint("If work was left undone, " +
			"the caller must be told the context's own reason. If you wrap it, use %w.")
	default:
		f = t.endsForNoReason(c)
	}
	return f.At(c.Returned).On(c.Label)
}

func (t *traffic) mayReturnErr(c *caller) bool {
	if t.cancelled(c) && c.ReportsCancel(c.Err) || t.couldNotMeetDeadline(c) {
		return true
	}
	return slices.ContainsFunc(c.sent, func(f *fetch) bool {
		// Once the caller has cancelled, no failure is the first error.
		return f.state == failed && (c.failure == nil || t.Tie(f.end().At, c.stop)) && t.matches(c.Err, f.last().reply)
	})
}

func (t *traffic) matches(err error, r *reply) bool {
	switch {
	case r.err != nil:
		return errors.Is(err, r.err)
	case r.status/100 != 2:
		return t.status(err) == r.status
	}
	// A bad body may give any error, except the cancellation that it caused.
	return !errors.Is(err, context.Canceled)
}

func (t *traffic) hidesFailure(c *caller) *kit.Fault {
	r := c.failure.last().reply
	f := kit.Faultf(r.rule(), "%v got %s, but %s returned %s", c.failure, r.summary(), c.name(), c.Outcome())
	switch {
	case r.err != nil:
		f.Hint = "The caller must be able to find the transport's error with errors.Is. If you wrap it, use %w."
	case r.status/100 == 2:
		f.Hint = "A body counts only if all of it arrived, and it is JSON."
	default:
		f.Hint = "The caller must be able to find a *StatusError with errors.As, and the status in its Code."
		if c.Err != nil {
			f.Message += fmt.Sprint(", which matches no *StatusError with Code ", r.status)
		}
	}
	if c.all {
		f.As("fail-fast").WithHint("Follow the first error from its Get to the return. " +
			"Can it be dropped, reworded without %w, or replaced by a later one?")
	}
	return f
}

// endsForNoReason explains a call that did not give its results, though nothing failed and its context was live.
func (t *traffic) endsForNoReason(c *caller) *kit.Fault {
	though := func(rule string, f *fetch, fact string) *kit.Fault {
		return kit.Faultf(rule, "%s returned %s at %v, though %v %s", c.name(), c.Outcome(), c.Returned, f, fact)
	}
	// The reply that came last is the likeliest cause of an error.
	if f := t.justGot(c, succeeded); f != nil && c.Err != nil && t.justGot(c, throttled) == nil {
		if c.all && c.complete() && errors.Is(c.Err, context.Canceled) {
			return though("order", f, "and every other path succeeded").
				WithHint("The caller did not cancel. Which context does that error come from?")
		}
		return though("get", f, "got "+f.last().reply.summary()).WithHint("Every 2xx is a success, " +
			"and a 204 has no JSON in it. Is the body read before it is closed or its context ends?")
	}
	retrying, running, waiting := c.first(throttled), c.first(unanswered), c.first(unsent)
	switch {
	case retrying != nil:
		used := fmt.Sprintf("had used %d of its %d attempts", len(retrying.exchanges), t.config.attempts)
		return though("retry-after", retrying, used).
			WithHint("After a 429, wait and try again. Only the last attempt's 429 is an error.")
	case running != nil && c.all && c.Err == nil:
		return nil // no-leaks explains it
	case running != nil:
		return though("get", running, "was still being answered").
			WithHint("A request lasts until its body has been read, and only the caller's context may cut it short.")
	case waiting == nil:
		return though("get", c.fetches[0], "had succeeded").
			WithHint("With a good reply in hand, there is nothing to wait for or to fail on.")
	case c.all && c.Err == nil:
		return though("once", waiting, "was never requested").
			WithHint("Follow that path's index: who should have claimed it?")
	case !c.all && len(t.exchanges) > 0 && c.Err != nil:
		return though("rate", waiting, "was never requested").
			WithHint("A request with a live context waits for its token, however long that takes.")
	}
	return though("get", waiting, "was not requested through HTTP").
		WithHint("Every request goes through Config.HTTP, or http.DefaultClient if that is nil.")
}

// justGot is a path that came to that state at the instant that c returned, or nil.
func (t *traffic) justGot(c *caller, s state) *fetch {
	for _, f := range c.fetches {
		if f.state == s && t.Tie(f.end().At, c.Returned.At) {
			return f
		}
	}
	return nil
}

func (t *traffic) wrongBody(c *caller) *kit.Fault {
	const orderHint = "Paths finish in any order. What ties a body to its path's index?"
	fetches := c.fetches
	if t.config.quirk == repeatedPath {
		fetches = append(slices.Clip(fetches), fetches[0])
	}
	if len(c.results) != len(fetches) {
		return kit.Faultf("order", "%v returned %s for %s",
			c, words.Count(len(c.results), "result"), words.Count(len(fetches), "path")).WithHint(orderHint)
	}
	for i, path := range fetches {
		r := path.last().reply
		got, want := c.results[i], []byte(r.body(path.Label, t.Instance))
		if sameJSON(got, want) {
			continue
		}
		f := kit.Faultf("order", "result %d of %v is not the body of %v", i, c, path).WithHint(orderHint)
		if !c.all {
			f = kit.Faultf("get", "%v got %s, but did not return that body", path, r.summary()).WithHint(
				"Return all of the body as it came, in memory that nothing will use again. A 204 has length 0.")
		}
		f.Details = []string{"wanted " + excerpt(want), "got    " + excerpt(got)}
		return f
	}
	return nil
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

// lateReturn finds that a call did not return as soon as its outcome was known and its requests had ended.
func (t *traffic) lateReturn(c *caller) *kit.Fault {
	due, returned := c.Arrived.At, c.Returned.Or(t.End)
	for _, callback := range c.callbacks {
		due = max(due, callback.Ended.Or(t.End))
	}
	if !t.Later(returned, due) {
		return nil
	}
	rule, cause, lanes := c.stoppedBy()
	since, hint := due, ""
	switch finished := c.complete() && len(c.fetches) > 0 && !t.Later(due, c.stop); {
	case !c.all && (finished || c.fetches[0].state == failed):
		r := c.fetches[0].last().reply
		rule, cause = r.rule(), c.Label+" got its last reply, "+r.summary()+","
		hint = "Once no attempt is to follow, there is nothing to wait for."
	case finished:
		rule, cause = "keeps-busy", "the last path ended"
		hint = "The end of the last path should itself wake the caller."
	case c.failure != nil:
		since, hint = c.stop, "A failure must end the other paths' waits as well as their requests."
	case c.stop != never:
		since, hint = c.stop, "What was it waiting for just then, and does that wait watch the context?"
	case len(c.fetches) == 0:
		rule, cause, hint = "empty", "it was given no paths", "With nothing to do, there is nothing to wait for."
	default:
		return nil
	}
	if due = max(due, since); !t.Later(returned, due) {
		return nil
	}
	outcome := "never returned"
	if c.Returned.Happened() {
		outcome = "did not return until " + kit.Clock(returned)
	}
	return kit.Faultf(rule, "%s at %v, but %s %s", cause, since, c.name(), outcome).
		WithHint(hint).At(c.Returned).During(due, returned).On(lanes...)
}
