package hedge

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/words"
)

const never = time.Duration(math.MaxInt64)

// history is a run, laid out for the rules.
type history struct {
	*kit.History
	config
	call  *kit.Call
	tries []*kit.Callback // each try's first start, or nil

	// Three things end a call: a success, the end of ctx, and the last failure. Only those before its return count.
	wonAt, cancelledAt, failedAt time.Duration
	// overAt is the earliest of them, or the return if that came sooner. rule and cause go with that earliest one.
	overAt      time.Duration
	rule, cause string
}

func read(run *kit.History, s scenario) history {
	h := history{History: run, config: s.Config, call: run.Calls[0], wonAt: never, cancelledAt: never}
	h.tries = make([]*kit.Callback, len(s.Actors))
	for _, c := range slices.Backward(h.Callbacks) {
		h.tries[c.ID] = c
	}
	var winner string
	for _, c := range h.tries {
		switch {
		case !h.ended(c):
			h.failedAt = never
		case c.Err != nil:
			h.failedAt = max(h.failedAt, c.Ended.At)
		case c.Ended.At < h.wonAt || c.Ended.At == h.wonAt && !c.Interrupted:
			h.wonAt, h.failedAt, winner = c.Ended.At, never, c.Label
		}
	}
	if h.CancelledBefore(h.call, h.call.Returned) {
		h.cancelledAt = h.call.Cancelled.At
	}
	switch h.overAt = min(h.wonAt, h.cancelledAt, h.failedAt); h.overAt {
	case never:
		h.overAt = h.call.Returned.Or(h.End)
	case h.cancelledAt:
		h.rule, h.cause = "cancel", "ctx ended"
	case h.wonAt:
		h.rule, h.cause = "first", winner+" succeeded"
	default:
		h.rule, h.cause = "all-fail", "the last try failed"
	}
	return h
}

// ended reports whether a try had ended by the time that the call returned.
func (h history) ended(c *kit.Callback) bool {
	return c != nil && c.Ended.Happened() && (!h.call.Returned.Happened() || c.Ended.Seq < h.call.Returned.Seq)
}

func check(run *kit.History, s scenario) []*kit.Fault {
	h := read(run, s)
	if invalid := h.Invalid(); invalid != "" {
		return []*kit.Fault{h.CheckRefused(h.call, invalid)}
	}
	// After any of these, the tries no longer do what the scenario meant them to.
	if f := cmp.Or(h.startedTwice(), h.startedCancelled(), h.CheckDerived(h.Callbacks), h.cancelledEarly()); f != nil {
		return []*kit.Fault{f}
	}
	if h.rule == "" {
		return []*kit.Fault{cmp.Or(h.stagger(), h.returnedEarly())}
	}
	// A call that misses its end goes on starting tries, and leaves them running.
	return []*kit.Fault{h.stagger(), cmp.Or(h.returnedLate(), h.startedLate(), h.leftRunning()), h.outcome()}
}

func (h history) startedTwice() *kit.Fault {
	for _, c := range h.Callbacks {
		if first := h.tries[c.ID]; first != c {
			return kit.Faultf("once", "%v started at %v, and again at %v", c, first.Started, c.Started).At(c.Started).
				WithHint("Who picks the next try, and can the choice change, or be made again, before that try starts?")
		}
	}
	return nil
}

func (h history) startedCancelled() *kit.Fault {
	if !h.call.PreCancelled() || len(h.Callbacks) == 0 {
		return nil
	}
	return kit.Faultf("cancel", "%v started, though ctx had ended before the call", h.Callbacks[0]).
		WithHint("Before the first try starts, what looks at the context?").At(h.Callbacks[0].Started)
}

func (h history) startedLate() *kit.Fault {
	for _, c := range h.Callbacks {
		if h.Later(c.Started.At, h.overAt) {
			return kit.Faultf("once", "%s at %v, yet %v started at %v", h.cause, h.overAt, c, c.Started).
				WithHint("What started it, a timer or a late failure? Does that know that the call is over?").
				At(c.Started).During(h.overAt, c.Started.At)
		}
	}
	return nil
}

// cancelledEarly finds a try whose context ended while the call was still undecided. Within the last instant,
// that counts only if the call went on to make a result of how the try answered.
func (h history) cancelledEarly() *kit.Fault {
	firstSuccess := math.MaxInt
	for _, c := range h.Callbacks {
		if c.Err == nil && c.Ended.Happened() {
			firstSuccess = min(firstSuccess, c.Ended.Seq)
		}
	}
	for _, c := range h.Callbacks {
		saw := c.SawCancel
		unasked := saw.Happened() && saw.Seq < firstSuccess && h.Later(h.cancelledAt, saw.At)
		if unasked && (h.Later(h.overAt, saw.At) || h.ended(c) && h.rule != "") {
			return kit.Faultf("losers", "the context of %v ended at %v, when no try had succeeded", c, saw).
				WithHint("A slow try may still win. What ends its context, apart from a winner?").At(saw)
		}
	}
	return nil
}

func (h history) leftRunning() *kit.Fault {
	f := h.CheckCancelSeen(h.Callbacks, h.overAt, h.cause)
	if h.rule == "first" {
		return f.As("losers")
	}
	return f
}

// returnedEarly explains a return that nothing called for.
func (h history) returnedEarly() *kit.Fault {
	call := h.call
	if !call.Returned.Happened() {
		return nil
	}
	rule, hint := "all-fail", "A failure ends the call only if it is the last of all the tries, started or not."
	switch {
	case call.Err == nil:
		rule, hint = "first", "A nil error must come from a try that succeeded."
	case h.Cancel.Kind == kit.ByDeadline && call.ReportsCancel(call.Err):
		rule, hint = "cancel", "A try may yet succeed before the deadline. Wait until the context has ended."
	case len(h.Callbacks) == 0:
		rule, hint = "bad-args", "The brief lists what is invalid. Everything else must be accepted."
	case !slices.ContainsFunc(h.tries, h.ended):
		rule, hint = "first", "Only a success, the last failure or the end of ctx ends the call."
	}
	pending := kit.Label(slices.IndexFunc(h.tries, func(c *kit.Callback) bool { return !h.ended(c) }))
	return kit.Faultf(rule, "%v returned %s at %v, when no try had succeeded and %s had not failed",
		call, call.Outcome(), call.Returned, pending).WithHint(hint).At(call.Returned).On(pending)
}

func (h history) returnedLate() *kit.Fault {
	returned := h.call.Returned.Or(h.End)
	if !h.Later(returned, h.overAt) {
		return nil
	}
	return kit.Faultf(h.rule, "%s at %v, but %v went on waiting %s", h.cause, h.overAt, h.call,
		h.Between(h.overAt, returned)).At(h.call.Returned).During(h.overAt, returned).
		WithHint("What was First waiting for just then? Each of its waits must end on an outcome, and when ctx does.")
}

// outcome accepts what goes with any of the things that ended the call in one instant.
func (h history) outcome() *kit.Fault {
	results, call := kit.Records[result](h.History), h.call
	if len(results) == 0 || h.Later(call.Returned.At, h.overAt) {
		return nil
	}
	got := results[0].Value.value
	cancelled := h.Tie(h.cancelledAt, h.overAt)
	won := func(c *kit.Callback) bool {
		// A loser that answers First's own cancellation with nil comes after the success that caused it.
		return h.ended(c) && c.Err == nil && h.Tie(c.Ended.At, h.overAt) && (cancelled || !c.Interrupted) &&
			got == h.value(h.Instance, c.ID)
	}
	unmatched := func(c *kit.Callback) bool { return !errors.Is(call.Err, c.Err) }
	switch {
	case call.Err == nil && slices.ContainsFunc(h.tries, won),
		cancelled && call.ReportsCancel(call.Err),
		h.Tie(h.failedAt, h.overAt) && !slices.ContainsFunc(h.tries, unmatched):
		return nil
	}
	f := kit.Faultf(h.rule, "%s at %v, but %v returned ", h.cause, h.overAt, call).At(call.Returned)
	switch {
	case call.Err == nil:
		f.Message += fmt.Sprintf("the value %.40v and no error", got)
		return f.WithHint("Where can that value come from? A nil error goes only with the first success.")
	case h.rule == "first":
		f.Message += call.Outcome()
		return f.WithHint("Can a loser's error, or First's own cancellation, be seen before the success?")
	case h.rule == "cancel":
		f.Message += call.Outcome() + ", which does not match ctx.Err()"
		return f.WithHint("The caller must be told the context's own reason. If you wrap it, use %w.")
	}
	lost := h.tries[slices.IndexFunc(h.tries, unmatched)]
	f.Message += call.Outcome() + ", which does not match " + words.Error(lost.Err) + " of " + lost.Label
	return f.On(lost.Label).WithHint("Every error must be kept, whatever its kind, so that errors.Is finds it.")
}
