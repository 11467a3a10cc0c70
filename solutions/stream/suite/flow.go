package stream

import (
	"cmp"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/words"
)

func (r *run) lazy() *kit.Fault {
	if len(r.pulls) == 0 || r.began.Happened() && r.began.Seq < r.pulls[0].Seq {
		return nil
	}
	return kit.Faultf("lazy", "a was pulled at %v, before the result was ranged over", r.pulls[0]).
		WithHint("Which of your statements run when Map is called, and which when the function that it returns is?").
		At(r.pulls[0]).During(r.pulls[0].At, r.RangeAt).On(kit.Label(0), rangeLane)
}

func (r *run) keepsLimit() *kit.Fault {
	return r.CheckLimit(r.Callbacks, int(r.Limit)).
		WithHint("Count every place where a started item can be, the one that is being waited for included.")
}

func (r *run) backpressure() *kit.Fault {
	stop, delivered := r.stopAt(), 0
	for i, pull := range r.pulls {
		if !r.Later(stop, pull.At) {
			break
		}
		for delivered < len(r.yields) && !r.Later(r.yields[delivered].began.At, pull.At) {
			delivered++
		}
		if ahead := i + 1 - delivered; ahead > r.window() {
			f := kit.Faultf("backpressure",
				"%d items were pulled but undelivered at %v; with %v, %d is the most allowed",
				ahead, pull, r.Limit, r.window())
			f.Hint = "Results that wait for their turn count too. What makes the source wait for a delivery?"
			f.Details = r.table(i)
			return f.At(pull).On(kit.Label(delivered), kit.Label(i), consumerLane)
		}
	}
	return nil
}

// timely is keeps-busy or, with a slow source, prompt. Neither is asked with a slow consumer.
func (r *run) timely() *kit.Fault {
	switch {
	case r.Consuming > 0 || !r.began.Happened():
		return nil
	case r.slowSource:
		return r.lateDelivery().As("prompt").
			WithHint("A goroutine that is waiting for the source can deliver nothing.")
	}
	return cmp.Or(r.lateDelivery(), r.lateStart())
}

// lateDelivery finds a ready result that waited, in a run whose yields take no time.
func (r *run) lateDelivery() *kit.Fault {
	const hint = "A result is ready when its call has ended and those before it are delivered. " +
		"What else does it wait for?"
	until, previous := r.smoothUntil(), r.began.At
	for i := 0; i <= len(r.yields) && r.mapped[i] != nil; i++ {
		ready, delivered := max(r.mapped[i].Ended.Or(never), previous), kit.Moment{}
		if i < len(r.yields) {
			delivered = r.yields[i].began
		}
		if to := min(delivered.Or(never), until); r.Later(to, ready) {
			return kit.Faultf("keeps-busy", "the result of %v was ready but undelivered %s",
				r.mapped[i], r.Between(ready, to)).
				WithHint(hint).At(delivered).During(ready, to).On(sourceLane)
		}
		previous = delivered.Or(never)
	}
	return nil
}

// lateStart counts starts, and does not ask whose they are: goroutines may race for a slot.
func (r *run) lateStart() *kit.Fault {
	until, due, limit := r.smoothUntil(), r.began.At, int(r.Limit)
	for n := range min(r.length, len(r.Callbacks)+1, len(r.yields)+limit) {
		if n >= limit {
			due = max(due, r.yields[n-limit].began.At)
		}
		started, label := kit.Moment{}, kit.Label(n)
		if n < len(r.Callbacks) {
			started, label = r.Callbacks[n].Started, r.Callbacks[n].Label
		}
		if to := min(started.Or(never), until); r.Later(to, due) {
			return kit.Faultf("keeps-busy", "%s waited to start %s, though there was room for it (%v)",
				label, r.Between(due, to), r.Limit).At(started).During(due, to).On(label).
				WithHint("Each delivery makes room for one more item. What does the next one wait for?")
		}
		due = max(due, started.Or(never))
	}
	return nil
}

func (r *run) badLimit() (f *kit.Fault) {
	event := r.ranging.Returned
	if len(r.yields) > 0 {
		event = r.yields[len(r.yields)-1].began
	}
	switch {
	case len(r.Callbacks) > 0:
		f, event = kit.Faultf("bad-args", "fn ran in spite of %v", r.Limit), r.Callbacks[0].Started
	case len(r.yields) != 1:
		f = kit.Faultf("bad-args", "with %v the sequence yielded %s, not once",
			r.Limit, words.Count(len(r.yields), "time"))
	case r.yields[0].err == nil:
		f = kit.Faultf("bad-args", "with %v the sequence yielded no error", r.Limit)
	case r.Later(event.At, r.began.At):
		f = kit.Faultf("bad-args", "the sequence took %v to refuse %v", event.At-r.began.At, r.Limit)
	}
	return f.At(event).
		WithHint("Check the limit before anything else. A sequence reports an error by yielding it, once.")
}
