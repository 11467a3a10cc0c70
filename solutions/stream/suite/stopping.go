package stream

import (
	"fmt"
	"slices"
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/grader/timeline"
	"example.com/inflight/solutions/internal/fanout"
	"example.com/inflight/solutions/internal/rules"
)

// failsFast is the part of fail-fast that is about the other items.
func (r *run) failsFast() *sim.Violation {
	if v := r.cancelledUnasked(); v != nil {
		return v
	}
	i := r.final()
	if i < 0 || r.yields[i].err == nil || r.cancelledBy(r.yields[i].began) {
		return nil
	}
	ended := r.yields[i].ended
	return sim.First(r.callsCancelled(ended.At, "the error's yield returned"), r.pullsOn(ended, "an error was yielded"))
}

// cancelledUnasked finds a call whose context ended before any stop, and before any earlier item had failed.
func (r *run) cancelledUnasked() *sim.Violation {
	// A break and the end of the range come before the cancelling that they cause, so Seq decides.
	over := r.call.Returned
	if i := r.final(); i >= 0 && r.yields[i].began.Seq < over.Seq {
		over = r.yields[i].began
	}
	for _, w := range r.Works {
		saw := w.SawCancel
		if !saw.Happened() || saw.Seq > over.Seq || r.cancelledBy(saw) {
			continue
		}
		failedFirst := func(other *sim.Work) bool { return other.Err != nil && other != w && other.Ended.Seq < saw.Seq }
		if slices.ContainsFunc(r.Works, func(other *sim.Work) bool { return failedFirst(other) && other.Script.ID < w.Script.ID }) {
			continue
		}
		v := &sim.Violation{
			Message: fmt.Sprintf("the context of %s ended at %s, when nothing called for that", w.Script.Label, timeline.Clock(saw.At)),
			Hint:    "What can end the context that fn gets, and when does that happen?",
			From:    saw.At, To: saw.At, Lanes: []string{w.Script.Label}, Event: saw,
		}
		if i := slices.IndexFunc(r.Works, failedFirst); i >= 0 {
			v.Message = fmt.Sprintf("%s failed, and at %s that cancelled %s, which comes before it", r.Works[i].Script.Label, timeline.Clock(saw.At), w.Script.Label)
			v.Hint = "The items before a failed one are still owed their results. When is it safe to cancel everything?"
			v.Lanes = append(v.Lanes, r.Works[i].Script.Label)
		}
		return v
	}
	return nil
}

// stops is the part of stop that is about the calls and the source.
func (r *run) stops() *sim.Violation {
	i := r.final()
	if i < 0 || r.yields[i].err != nil {
		return nil
	}
	broke := r.yields[i].ended
	if v := sim.First(r.callsCancelled(broke.At, "the consumer broke"), r.pullsOn(broke, "the consumer broke")); v != nil {
		return v
	}
	if r.sourceBegan.Happened() && !r.sourceReturned.Happened() {
		return &sim.Violation{
			Message: "the consumer broke at " + timeline.Clock(broke.At) + ", but the source was never told to stop",
			Hint:    "The source learns of it when its yield returns false: on leaving a range over it, or on iter.Pull's stop.",
			From:    broke.At, To: broke.At, Lanes: []string{consumerLane}, Event: r.call.Returned,
		}
	}
	return nil
}

// cancels is the part of cancel that is about the calls and the source.
func (r *run) cancels() *sim.Violation {
	if fanout.EndedBefore(r.Cancel) && len(r.Works) > 0 {
		return &sim.Violation{
			Message: r.Works[0].Script.Label + " started, though ctx was cancelled before the call",
			Hint:    "Before the first call starts, what makes sure that the context is still live?",
			Lanes:   []string{r.Works[0].Script.Label}, Event: r.Works[0].Started,
		}
	}
	cancelled := r.call.Cancelled
	if v := rules.Derived(r.Works); v != nil || !r.cancelledBy(r.call.Returned) {
		return v
	}
	return sim.First(rules.SeeEnd(r.History, r.Works, cancelled.At, "ctx was cancelled"), r.pullsOn(cancelled, "ctx was cancelled"))
}

// callsCancelled holds when the running calls see their context end at an instant. If the source has been
// told to stop, its time to return is excused: leaving a range over it runs that before any deferred cancel.
func (r *run) callsCancelled(at time.Duration, cause string) *sim.Violation {
	if r.sourceRefused.Happened() && !r.Later(r.sourceRefused.At, at) && rules.SeeEnd(r.History, r.Works, max(at, r.sourceReturned.At), cause) == nil {
		return nil
	}
	return rules.SeeEnd(r.History, r.Works, at, cause)
}

// pullsOn finds a solution that would never get to the end of an endless source.
func (r *run) pullsOn(stop sim.Moment, cause string) *sim.Violation {
	first := slices.IndexFunc(r.pulls, func(pull sim.Moment) bool { return pull.Seq > stop.Seq })
	if first < 0 || len(r.pulls)-first <= r.overrun() {
		return nil
	}
	return &sim.Violation{
		Message: fmt.Sprintf("%s at %s, yet %d more items were pulled", cause, timeline.Clock(stop.At), len(r.pulls)-first),
		Hint:    "A source may never end. Whatever reads it must notice the stop, and leave its loop.",
		From:    stop.At, To: r.pulls[len(r.pulls)-1].At, Lanes: []string{consumerLane, rangeLane},
		Event: r.pulls[first+r.overrun()],
	}
}

// waits is the part of no-leaks that says that the range outlasts the calls, the source and the yields.
func (r *run) waits() *sim.Violation {
	if r.Dropped {
		return nil
	}
	if v := rules.Outlived(r.call, r.Works); v != nil {
		return v
	}
	end := r.call.Returned
	outlasts := func(m sim.Moment) bool { return !m.Happened() || m.Seq > end.Seq }
	v := &sim.Violation{Message: "range returned at " + timeline.Clock(end.At), From: end.At, To: end.At, Event: end}
	switch {
	case r.sourceBegan.Happened() && outlasts(r.sourceReturned):
		v.Message += ", before the source had"
		v.Hint = "The source may hold a file open until it returns. What stops it, and what waits for that?"
		v.To, v.Lanes = r.sourceReturned.Or(end.At), []string{sourceLane, rangeLane}
	case slices.ContainsFunc(r.yields, func(d delivery) bool { return outlasts(d.ended) }):
		v.Message += ", before its last yield had"
		v.Hint = "Wait for whichever goroutine calls yield."
		v.Lanes = []string{consumerLane, rangeLane}
	default:
		return nil
	}
	return v
}
