package stream

import (
	"fmt"

	"example.com/inflight/grader/sim"
	"example.com/inflight/grader/timeline"
	"example.com/inflight/solutions/internal/rules"
	"example.com/inflight/solutions/internal/words"
)

func (r *run) lazy() *sim.Violation {
	if len(r.pulls) == 0 || r.began.Happened() && r.began.Seq < r.pulls[0].Seq {
		return nil
	}
	at := r.pulls[0].At
	return &sim.Violation{
		Message: "a was pulled at " + timeline.Clock(at) + ", before the result was ranged over",
		Hint:    "Which of your statements run when Map is called, and which when the function that it returns is?",
		From:    at, To: r.RangeAt, Lanes: []string{sim.Label(0), rangeLane}, Event: r.pulls[0],
	}
}

func (r *run) keepsLimit() *sim.Violation {
	v := rules.Limit(r.Works, r.Limit)
	if v != nil {
		v.Hint = "Count every place where a started item can be, the one that is being waited for included."
	}
	return v
}

func (r *run) backpressure() *sim.Violation {
	stop, delivered := r.stopAt(), 0
	for i, pull := range r.pulls {
		if !r.Later(stop, pull.At) {
			break
		}
		for delivered < len(r.yields) && !r.Later(r.yields[delivered].began.At, pull.At) {
			delivered++
		}
		if ahead := i + 1 - delivered; ahead > r.window() {
			return &sim.Violation{
				Message: fmt.Sprintf("%d items were pulled but undelivered at %s; with limit %d, %d is the most allowed", ahead, timeline.Clock(pull.At), r.Limit, r.window()),
				Hint:    "Results that wait for their turn count too. What makes the source wait for a delivery?",
				From:    pull.At, To: pull.At, Lanes: []string{sim.Label(delivered), sim.Label(i), consumerLane},
				Details: r.table(i), Event: pull,
			}
		}
	}
	return nil
}

func (r *run) keepsBusy() *sim.Violation {
	if r.slowSource() || r.Consuming > 0 || !r.began.Happened() {
		return nil
	}
	return sim.First(r.lateDelivery("A result is ready when its call has ended and those before it are delivered. What else does it wait for?"), r.lateStart())
}

func (r *run) prompt() *sim.Violation {
	if !r.slowSource() || r.Consuming > 0 {
		return nil
	}
	return r.lateDelivery("A goroutine that is waiting for the source can deliver nothing.")
}

// lateDelivery finds a ready result that waited, in a run whose yields take no time.
func (r *run) lateDelivery(hint string) *sim.Violation {
	until, previous := r.smoothUntil(), r.began.At
	for i := 0; i <= len(r.yields) && r.works[i] != nil; i++ {
		ready, delivered := max(r.works[i].Ended.Or(never), previous), sim.Moment{}
		if i < len(r.yields) {
			delivered = r.yields[i].began
		}
		if to := min(delivered.Or(never), until); r.Later(to, ready) {
			return &sim.Violation{
				Message: fmt.Sprintf("the result of %s was ready but undelivered %s", sim.Label(i), rules.Between(r.History, ready, to)),
				Hint:    hint,
				From:    ready, To: to, Lanes: []string{sim.Label(i), sourceLane}, Event: delivered,
			}
		}
		previous = delivered.Or(never)
	}
	return nil
}

// lateStart counts starts, and does not ask whose they are: goroutines may race for a slot.
func (r *run) lateStart() *sim.Violation {
	until, due := r.smoothUntil(), r.began.At
	for n := range min(r.length(), len(r.Works)+1, len(r.yields)+r.Limit) {
		if n >= r.Limit {
			due = max(due, r.yields[n-r.Limit].began.At)
		}
		started, label := sim.Moment{}, sim.Label(n)
		if n < len(r.Works) {
			started, label = r.Works[n].Started, r.Works[n].Script.Label
		}
		if to := min(started.Or(never), until); r.Later(to, due) {
			return &sim.Violation{
				Message: fmt.Sprintf("%s waited to start %s, though there was room for it (limit %d)", label, rules.Between(r.History, due, to), r.Limit),
				Hint:    "Each delivery makes room for one more item. What does the next one wait for?",
				From:    due, To: to, Lanes: []string{label}, Event: started,
			}
		}
		due = max(due, started.Or(never))
	}
	return nil
}

func (r *run) badLimit() *sim.Violation {
	if r.Limit >= 1 {
		return nil
	}
	v := &sim.Violation{Hint: "Check the limit before anything else. A sequence reports an error by yielding it, once."}
	if v.Event = r.call.Returned; len(r.yields) > 0 {
		v.Event = r.yields[len(r.yields)-1].began
	}
	switch {
	case len(r.Works) > 0:
		v.Message, v.Event = fmt.Sprint("fn ran in spite of limit ", r.Limit), r.Works[0].Started
	case len(r.yields) != 1:
		v.Message = fmt.Sprintf("with limit %d the sequence yielded %s, not once", r.Limit, words.Count(len(r.yields), "time"))
	case r.yields[0].err == nil:
		v.Message = fmt.Sprintf("with limit %d the sequence yielded no error", r.Limit)
	case r.Later(r.yields[0].began.At, r.began.At):
		v.Message = fmt.Sprintf("the sequence took %s to refuse limit %d", timeline.Clock(r.yields[0].began.At-r.began.At), r.Limit)
	default:
		return nil
	}
	return v
}
