package stream

import (
	"errors"
	"fmt"
	"slices"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/words"
)

// oneAtATime is the part of order that says that no item is mapped twice, and no yields overlap.
func (r *run) oneAtATime() *kit.Fault {
	for _, c := range r.Callbacks {
		if r.mapped[c.ID] != c {
			return kit.Faultf("order", "fn was called twice for %v", c).At(c.Started).
				WithHint("Follow one item from the source to fn. Can two calls get it, or one get a zero value?")
		}
	}
	const hint = "yield is the body of the consumer's loop, which is not safe to run twice at once. " +
		"When does the next turn begin?"
	for i := 1; i < len(r.yields); i++ {
		if before, d := r.yields[i-1], r.yields[i]; !before.ended.Happened() || before.ended.Seq > d.began.Seq {
			return kit.Faultf("order", "%v was yielded at %v, before the yield of %v had returned",
				d.output, d.began, before.output).WithHint(hint).
				At(d.began).During(d.began.At, before.ended.Or(d.began.At)).On(consumerLane, before.item, d.item)
		}
	}
	return nil
}

// wrongSequence finds the first fault in what was yielded, and charges it to the rule that best explains it.
func (r *run) wrongSequence() *kit.Fault {
	if r.Dropped {
		return nil
	}
	final := r.final()
	for i, d := range r.yields {
		var rule, fault string
		switch {
		case final >= 0 && i > final:
			rule, fault = r.afterFinal(r.yields[final])
		case d.err != nil:
			rule, fault = r.wrongError(i, d)
		default:
			rule, fault = r.wrongValue(i, d)
		}
		if rule != "" {
			return kit.Faultf(rule, "the %s yield gave %v, %s", words.Ordinal(i+1), d.output, fault).
				WithHint(sequenceHints[rule]).At(d.began).On(kit.Label(i), d.item, consumerLane)
		}
	}
	if final < 0 && len(r.yields) < r.length {
		return r.endedEarly()
	}
	return nil
}

var sequenceHints = map[string]string{
	"order":     "Calls end in any order. What ties each result to its item's place, and gives each one a turn?",
	"fail-fast": "An error waits for its turn as a result does, is yielded, and ends the sequence.",
	"stop":      "Look at what each call of yield returns. In a real loop, a yield after false is a panic.",
	"cancel":    "A sequence that a cancellation cuts short ends with one error, the context's own.",
}

func (r *run) afterFinal(final delivery) (rule, fault string) {
	switch {
	case final.broke:
		return "stop", "after the consumer had broken out of its loop"
	case r.cancelledBy(final.began) && r.ranging.ReportsCancel(final.err):
		return "cancel", "after the cancellation had been yielded"
	}
	return "fail-fast", "after an error had been yielded"
}

func (r *run) wrongValue(i int, d delivery) (rule, fault string) {
	label, w := kit.Label(i), r.mapped[i]
	switch {
	case i >= r.length:
		return "order", "though the input has " + words.Count(r.length, "item")
	case d.item != "" && d.item != label && !r.skipped(i):
		return "order", "in the place of " + label
	case w != nil && w.Failed():
		return "fail-fast", "though " + label + " failed"
	case d.Result == Result{label, r.Instance} && w != nil && w.Err == nil:
		return "", ""
	case r.cancelledBy(d.began):
		return "cancel", "though " + label + " was cut short"
	}
	return "order", "in the place of " + label
}

// skipped reports whether the ith item's error was passed over, which is not a matter of order.
func (r *run) skipped(i int) bool {
	w := r.mapped[i]
	return w != nil && w.Err != nil && w.Ended.Seq < r.yields[i].began.Seq &&
		!slices.ContainsFunc(r.yields, delivery.failed)
}

func (d delivery) failed() bool { return d.err != nil }

func (r *run) wrongError(i int, d delivery) (rule, fault string) {
	reports := func(w *kit.Callback) bool { return w != nil && w.Err != nil && errors.Is(d.err, w.Err) }
	label, w := kit.Label(i), r.mapped[i]
	cancelled, someFailure := r.cancelledBy(d.began), slices.ContainsFunc(r.Callbacks, reports)
	switch {
	// When a cancellation and a failure both apply, either will do.
	case reports(w), cancelled && (someFailure || r.ranging.ReportsCancel(d.err)):
		return "", ""
	case w != nil && w.Failed():
		return "fail-fast", fmt.Sprintf("which does not match %s's %q", label, w.Err)
	case cancelled:
		return "cancel", "which does not match ctx.Err()"
	case slices.ContainsFunc(r.Callbacks, (*kit.Callback).Failed):
		return "fail-fast", "in the place of " + label
	}
	return "order", "though nothing had failed or been cancelled"
}

func (r *run) endedEarly() *kit.Fault {
	next, end := len(r.yields), r.ranging.Returned
	f := kit.Faultf("order", "the sequence ended with no error at %v, after %d of %s",
		end, next, words.Count(r.length, "result")).At(end).On(kit.Label(next), rangeLane)
	if r.cancelledBy(end) {
		f.Message = "ctx was cancelled, and " + f.Message
		return f.As("cancel").
			WithHint("Without an error, the consumer cannot tell a cancelled sequence from a complete one.")
	}
	if i := slices.IndexFunc(r.Callbacks, (*kit.Callback).Failed); i >= 0 {
		f.Message = r.Callbacks[i].Label + " failed, and " + f.Message
		return f.As("fail-fast").WithHint(sequenceHints["fail-fast"]).On(r.Callbacks[i].Label)
	}
	return f.WithHint("When the source runs out, what becomes of the items that are still under way?")
}
