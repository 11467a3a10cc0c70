package stream

import (
	"errors"
	"fmt"
	"slices"

	"example.com/inflight/grader/sim"
	"example.com/inflight/grader/timeline"
	"example.com/inflight/solutions/internal/words"
)

// oneAtATime is the part of order that says that no item is mapped twice, and no yields overlap.
func (r *run) oneAtATime() *sim.Violation {
	for _, w := range r.Works {
		if r.works[w.Script.ID] != w {
			return &sim.Violation{
				Message: "fn was called twice for " + w.Script.Label,
				Hint:    "Follow one item from the source to fn. Can two calls get it, or one get a zero value?",
				From:    w.Started.At, To: w.Started.At, Lanes: []string{w.Script.Label}, Event: w.Started,
			}
		}
	}
	for i := 1; i < len(r.yields); i++ {
		if before, d := r.yields[i-1], r.yields[i]; !before.ended.Happened() || before.ended.Seq > d.began.Seq {
			return &sim.Violation{
				Message: fmt.Sprintf("%s was yielded at %s, before the yield of %s had returned", d.output, timeline.Clock(d.began.At), before.output),
				Hint:    "yield is the body of the consumer's loop, which is not safe to run twice at once. When does the next turn begin?",
				From:    d.began.At, To: before.ended.Or(d.began.At), Event: d.began,
				Lanes: []string{consumerLane, before.item, d.item},
			}
		}
	}
	return nil
}

// wrongSequence finds the first fault in what was yielded, and names the one rule that best explains it.
func (r *run) wrongSequence() (rule string, v *sim.Violation) {
	// Other rules explain these, and the sequence means little beside them.
	if r.Dropped || r.oneAtATime() != nil || r.cancelledUnasked() != nil {
		return "", nil
	}
	final := r.final()
	for i, d := range r.yields {
		var fault string
		switch {
		case final >= 0 && i > final:
			rule, fault = r.afterFinal(r.yields[final])
		case d.err != nil:
			rule, fault = r.wrongError(i, d)
		default:
			rule, fault = r.wrongValue(i, d)
		}
		if rule != "" {
			return rule, &sim.Violation{
				Message: fmt.Sprintf("the %s yield gave %s, %s", words.Ordinal(i+1), d.output, fault),
				Hint:    sequenceHints[rule],
				From:    d.began.At, To: d.began.At, Lanes: []string{sim.Label(i), d.item, consumerLane},
				Event: d.began,
			}
		}
	}
	if final < 0 && len(r.yields) < r.length() {
		return r.endedEarly()
	}
	return "", nil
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
	case r.cancelledBy(final.began) && r.call.ReportsCancel(final.err):
		return "cancel", "after the cancellation had been yielded"
	}
	return "fail-fast", "after an error had been yielded"
}

func (r *run) wrongValue(i int, d delivery) (rule, fault string) {
	label, w := sim.Label(i), r.works[i]
	switch {
	case i >= r.length():
		return "order", "though the input has " + words.Count(r.length(), "item")
	case d.item != "" && d.item != label && !r.skipped(i):
		return "order", "in the place of " + label
	case w != nil && w.Failed():
		return "fail-fast", "though " + label + " failed"
	case d.Result == Result{label, r.instance} && w != nil && w.Err == nil:
		return "", ""
	case r.cancelledBy(d.began):
		return "cancel", "though " + label + " was cut short"
	}
	return "order", "in the place of " + label
}

// skipped reports whether the ith item's error was passed over, which is not a matter of order.
func (r *run) skipped(i int) bool {
	w := r.works[i]
	return w != nil && w.Err != nil && w.Ended.Seq < r.yields[i].began.Seq && !slices.ContainsFunc(r.yields, delivery.failed)
}

func (d delivery) failed() bool { return d.err != nil }

func (r *run) wrongError(i int, d delivery) (rule, fault string) {
	reports := func(w *sim.Work) bool { return w != nil && w.Err != nil && errors.Is(d.err, w.Err) }
	label, w := sim.Label(i), r.works[i]
	cancelled, someFailure := r.cancelledBy(d.began), slices.ContainsFunc(r.Works, reports)
	switch {
	// When a cancellation and a failure both apply, either will do.
	case reports(w), cancelled && (someFailure || r.call.ReportsCancel(d.err)):
		return "", ""
	case w != nil && w.Failed():
		return "fail-fast", fmt.Sprintf("which does not match %s's %q", label, w.Err)
	case cancelled:
		return "cancel", "which does not match ctx.Err()"
	case slices.ContainsFunc(r.Works, (*sim.Work).Failed):
		return "fail-fast", "in the place of " + label
	}
	return "order", "though nothing had failed or been cancelled"
}

func (r *run) endedEarly() (rule string, v *sim.Violation) {
	next, at := len(r.yields), r.call.Returned.At
	rule, v = "order", &sim.Violation{
		Message: fmt.Sprintf("the sequence ended with no error at %s, after %d of %s", timeline.Clock(at), next, words.Count(r.length(), "result")),
		Hint:    "When the source runs out, what becomes of the items that are still under way?",
		From:    at, To: at, Lanes: []string{sim.Label(next), rangeLane}, Event: r.call.Returned,
	}
	if failed := slices.IndexFunc(r.Works, (*sim.Work).Failed); r.cancelledBy(r.call.Returned) {
		rule, v.Message = "cancel", "ctx was cancelled, and "+v.Message
		v.Hint = "Without an error, the consumer cannot tell a cancelled sequence from a complete one."
	} else if failed >= 0 {
		rule, v.Message = "fail-fast", r.Works[failed].Script.Label+" failed, and "+v.Message
		v.Hint, v.Lanes = sequenceHints[rule], append(v.Lanes, r.Works[failed].Script.Label)
	}
	return rule, v
}
