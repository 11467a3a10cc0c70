package timebox

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/words"
)

const never = time.Duration(math.MaxInt64 / 2)

// race is one call, and the three times of which the earliest must end it.
type race struct {
	*kit.History
	kit.Caller
	finishes, expires, cancelled time.Duration
	got, want                    any
}

func check(h *kit.History, s scenario) (faults []*kit.Fault) {
	got := map[int]any{}
	for _, entry := range kit.Records[answer](h) {
		got[entry.Value.id] = entry.Value.value
	}
	for _, c := range kit.ServedByCallback(h, s.Actors).All {
		if invalid := s.Config.Invalid(); invalid != "" {
			return []*kit.Fault{h.CheckRefused(c.Call, invalid)}
		}
		r := race{
			History: h, Caller: c, got: got[c.ID], want: valueOf(s, c.ID, h.Instance),
			finishes: c.Arrived.At + c.Script.Takes, expires: c.Arrived.At + s.Config.Limit,
			cancelled: c.Cancelled.Or(never),
		}
		if c.Cancel.Kind == kit.ByDeadline {
			r.cancelled = min(r.cancelled, max(c.Cancel.At, c.Arrived.At))
		}
		fault := cmp.Or(r.starts(), r.returnsOnTime(), r.answers())
		panicked := func(fn *kit.Callback) bool { return fn.Panicked && !h.Later(fn.Ended.At, c.Returned.Or(h.End)) }
		if fault != nil && slices.ContainsFunc(h.Callbacks, panicked) {
			fault.As("panic")
		}
		faults = append(faults, fault)
	}
	return faults
}

func (r race) starts() *kit.Fault {
	switch {
	case r.PreCancelled() && r.Callback != nil:
		return kit.Faultf("cancel", "%v ran, though ctx had ended before the call", r.Callback).At(r.Served).
			WithHint("A select comes too late to prevent this. Look at ctx before you start fn.")
	case len(r.Runs) > 1:
		return kit.Faultf("result", "%v ran %d times", r.Callback, len(r.Runs)).At(r.Runs[1].Started).
			WithHint("Call fn once, and keep both of the things that it returns.")
	case r.Callback == nil && r.Later(r.cancelled, r.Arrived.At):
		return kit.Faultf("result", "the fn of %v never ran", r.Call).At(r.Returned).
			WithHint("With valid arguments and a live ctx, every call starts fn.")
	case r.Callback != nil && r.Later(r.Served.At, r.Arrived.At):
		return kit.Faultf("result", "%v was called at %v, but %v did not start until %v",
			r.Call, r.Arrived, r.Callback, r.Served).At(r.Served).During(r.Arrived.At, r.Served.At).
			WithHint("What is there to wait for before fn can start?")
	}
	return nil
}

// first is the rule that says when the call must return, that time, and what happens then.
func (r race) first() (rule string, due time.Duration, event string) {
	if due = min(r.finishes, r.expires, r.cancelled); due == r.finishes && r.Callback != nil {
		return "result", due, "fn finished"
	}
	rule, event = r.interruption()
	return rule, due, event
}

// interruption is the first of the two reasons to stop waiting for fn.
func (r race) interruption() (rule, event string) {
	if r.cancelled <= r.expires {
		return "cancel", "ctx ended"
	}
	return "deadline", "the limit passed"
}

func (r race) returnsOnTime() *kit.Fault {
	rule, due, event := r.first()
	switch {
	case !r.Returned.Happened():
		return kit.Faultf(rule, "%s at %v, but %v never returned", event, due, r.Call).During(due, r.End).
			WithHint("What is Do waiting for, and who is left to provide it?")
	case r.Later(r.Returned.At, due):
		return kit.Faultf(rule, "%s at %v, but %v did not return until %v", event, due, r.Call, r.Returned).
			At(r.Returned).During(due, r.Returned.At).
			WithHint("What was Do doing just then? It must wait for fn, the limit and ctx, all at the same time.")
	case !r.Later(due, r.Returned.At):
		return nil
	}
	f := kit.Faultf("result", "%v returned %s at %v, with fn still running, time left and ctx live",
		r.Call, r.Outcome(), r.Returned).At(r.Returned).
		WithHint("Only three things may end the wait: this call's own fn, its own limit and its own ctx.")
	if errors.Is(r.Err, context.DeadlineExceeded) {
		f.As("deadline")
	}
	return f
}

// answers accepts the answer to anything that happened in the instant of the return.
func (r race) answers() *kit.Fault {
	_, due, _ := r.first()
	fn := r.Callback
	switch finished := fn != nil && r.Tie(due, r.finishes); {
	case r.Panicked:
		return kit.Faultf("panic", "the panic of fn came out of %v", r.Call).At(r.Returned).
			WithHint("Recover it on the goroutine that runs fn, and hand it over as an error.")
	case r.Tie(due, r.expires) && errors.Is(r.Err, context.DeadlineExceeded),
		r.Tie(due, r.cancelled) && r.ReportsCancel(r.Err),
		finished && fn.Panicked && r.Err != nil:
		return nil
	case finished && fn.Panicked:
		return kit.Faultf("panic", "%v panicked, but %v returned no error", fn, r.Call).At(r.Returned).
			WithHint("Whatever stops a panic must turn it into an error. Does that error reach the caller?")
	case finished && errors.Is(r.Err, fn.Err) && r.got == r.want:
		return nil
	case !finished, r.Err != nil && !errors.Is(r.Err, fn.Err) && r.Tie(due, min(r.expires, r.cancelled)):
		rule, event := r.interruption()
		want := map[string]string{"cancel": "ctx.Err()", "deadline": "context.DeadlineExceeded"}[rule]
		return kit.Faultf(rule, "%s at %v, and %v returned %s, not one that matches %s",
			event, due, r.Call, r.Outcome(), want).At(r.Returned).
			WithHint("The error must tell the caller which of the two ended the wait. If you wrap it, use %w.")
	}
	gave := "no error"
	if fn.Err != nil {
		gave = words.Error(fn.Err)
	}
	return kit.Faultf("result", "%v gave %s and %s, but %v returned %s and %s",
		fn, show(r.want), gave, r.Call, show(r.got), r.Outcome()).At(r.Returned).
		WithHint("The value and the error belong together, even when both are set. If you wrap the error, use %w.")
}
