package stream

import (
	"cmp"
	"slices"
	"time"

	"example.com/inflight/grader/kit"
)

// failsFast is the part of fail-fast that is about the other items, once an error has been yielded.
func (r *run) failsFast() *kit.Fault {
	i := r.final()
	if i < 0 || r.yields[i].err == nil || r.cancelledBy(r.yields[i].began) {
		return nil
	}
	ended := r.yields[i].ended
	return cmp.Or(r.callsCancelled(ended.At, "the error's yield returned"), r.pullsOn(ended, "an error was yielded")).
		As("fail-fast")
}

// cancelledUnasked finds a call whose context ended before any stop, and before any earlier item had failed.
func (r *run) cancelledUnasked() *kit.Fault {
	// A break and the end of the range come before the cancelling that they cause, so Seq decides.
	over := r.ranging.Returned
	if i := r.final(); i >= 0 && r.yields[i].began.Seq < over.Seq {
		over = r.yields[i].began
	}
	for _, c := range r.Callbacks {
		saw := c.SawCancel
		if !saw.Happened() || saw.Seq > over.Seq || r.cancelledBy(saw) {
			continue
		}
		failedFirst := func(other *kit.Callback) bool {
			return other.Err != nil && other != c && other.Ended.Seq < saw.Seq
		}
		excuses := func(other *kit.Callback) bool { return failedFirst(other) && other.ID < c.ID }
		if slices.ContainsFunc(r.Callbacks, excuses) {
			continue
		}
		if i := slices.IndexFunc(r.Callbacks, failedFirst); i >= 0 {
			return kit.Faultf("fail-fast", "%v failed, and at %v that cancelled %v, which comes before it",
				r.Callbacks[i], saw, c).At(saw).
				WithHint("The items before a failed one are still owed their results. " +
					"When is it safe to cancel everything?")
		}
		return kit.Faultf("fail-fast", "the context of %v ended at %v, when nothing called for that", c, saw).At(saw).
			WithHint("What can end the context that fn gets, and when does that happen?")
	}
	return nil
}

// stops is the part of stop that is about the calls and the source.
func (r *run) stops() *kit.Fault {
	const cause = "the consumer broke"
	i := r.final()
	if i < 0 || r.yields[i].err != nil {
		return nil
	}
	broke := r.yields[i].ended
	f := cmp.Or(r.callsCancelled(broke.At, cause), r.pullsOn(broke, cause))
	if f != nil || !r.sourceBegan.Happened() || r.sourceReturned.Happened() {
		return f.As("stop")
	}
	return kit.Faultf("stop", "%s at %v, but the source was never told to stop", cause, broke).
		WithHint("The source learns of it when its yield returns false: on leaving a range over it, "+
			"or on iter.Pull's stop.").
		At(r.ranging.Returned).During(broke.At, broke.At).On(consumerLane)
}

// cancels is the part of cancel that is about the calls and the source.
func (r *run) cancels() *kit.Fault {
	const cause = "ctx was cancelled"
	if r.ranging.PreCancelled() && len(r.Callbacks) > 0 {
		return kit.Faultf("cancel", "%v started, though ctx was cancelled before the call", r.Callbacks[0]).
			At(r.Callbacks[0].Started).
			WithHint("Before the first call starts, what makes sure that the context is still live?")
	}
	if f := r.CheckDerived(r.Callbacks); f != nil || !r.cancelledBy(r.ranging.Returned) {
		return f
	}
	cancelled := r.ranging.Cancelled
	return cmp.Or(r.CheckCancelSeen(r.Callbacks, cancelled.At, cause), r.pullsOn(cancelled, cause).As("cancel"))
}

// callsCancelled holds when the running calls see their context end at an instant. If the source has been
// told to stop, its time to return is excused: leaving a range over it runs that before any deferred cancel.
func (r *run) callsCancelled(at time.Duration, cause string) *kit.Fault {
	told := r.sourceRefused.Happened() && !r.Later(r.sourceRefused.At, at)
	if told && r.CheckCancelSeen(r.Callbacks, max(at, r.sourceReturned.At), cause) == nil {
		return nil
	}
	return r.CheckCancelSeen(r.Callbacks, at, cause)
}

// pullsOn finds a solution that would never get to the end of an endless source.
func (r *run) pullsOn(stop kit.Moment, cause string) *kit.Fault {
	first := slices.IndexFunc(r.pulls, func(pull kit.Moment) bool { return pull.Seq > stop.Seq })
	if first < 0 || len(r.pulls)-first <= r.overrun() {
		return nil
	}
	return kit.Faultf("stop", "%s at %v, yet %d more items were pulled", cause, stop, len(r.pulls)-first).
		WithHint("A source may never end. Whatever reads it must notice the stop, and leave its loop.").
		At(r.pulls[first+r.overrun()]).During(stop.At, r.pulls[len(r.pulls)-1].At).On(consumerLane, rangeLane)
}

// waits is the part of no-leaks that says that the range outlasts the calls, the source and the yields.
func (r *run) waits() *kit.Fault {
	end := r.ranging.Returned
	outlasts := func(m kit.Moment) bool { return !m.Happened() || m.Seq > end.Seq }
	switch f := r.CheckWaitedFor(r.ranging, r.Callbacks); {
	case r.Dropped:
	case f != nil:
		return f
	case r.sourceBegan.Happened() && outlasts(r.sourceReturned):
		return kit.Faultf("no-leaks", "%v returned at %v, before the source had", r.ranging, end).
			WithHint("The source may hold a file open until it returns. What stops it, and what waits for that?").
			At(end).During(end.At, r.sourceReturned.Or(end.At)).On(sourceLane)
	case slices.ContainsFunc(r.yields, func(d delivery) bool { return outlasts(d.ended) }):
		return kit.Faultf("no-leaks", "%v returned at %v, before its last yield had", r.ranging, end).
			WithHint("Wait for whichever goroutine calls yield.").At(end).On(consumerLane)
	}
	return nil
}
