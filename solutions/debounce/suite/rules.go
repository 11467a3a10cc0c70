package debounce

import (
	"cmp"
	"math"
	"slices"
	"time"

	"example.com/inflight/grader/kit"
)

const never = time.Duration(math.MaxInt64)

// history is a run, laid out for the rules. Its callbacks are the runs of fn.
type history struct {
	*kit.History
	wait         time.Duration
	calls, stops []*kit.Call
	stoppedAt    time.Duration // when Stop was first called
}

func check(run *kit.History, s scenario) []*kit.Fault {
	h := history{History: run, wait: s.Config.Wait, stoppedAt: never}
	for _, c := range h.Calls {
		if c.Note == stop.String() {
			h.stops, h.stoppedAt = append(h.stops, c), min(h.stoppedAt, c.Arrived.At)
		} else {
			h.calls = append(h.calls, c)
		}
	}
	// A Call that is held up takes effect late, and may hold up fn and Stop, so the other rules would only echo this.
	if f := h.blocked(); f != nil {
		return []*kit.Fault{f}
	}
	return []*kit.Fault{h.runsWhenDue(), cmp.Or(h.runsAfterStop(), h.stopReturns())}
}

// blocked is the rule non-blocking.
func (h history) blocked() *kit.Fault {
	for _, c := range h.calls {
		if returned := c.Returned.Or(h.End); h.Later(returned, c.Arrived.At) {
			return kit.Faultf("non-blocking", "Call (%v) was blocked %s", c, h.Between(c.Arrived.At, returned)).
				WithHint("What does Call need, a lock or a receiver, and who has it just then?").
				At(c.Returned).During(c.Arrived.At, returned)
		}
	}
	return nil
}

// runsWhenDue is the rules quiet and latest. It takes the calls one instant at a time, and pairs them with the runs.
func (h history) runsWhenDue() *kit.Fault {
	runs := slices.DeleteFunc(slices.Clone(h.Callbacks), h.afterStop)
	for rest := h.calls; len(rest) > 0; {
		n := 1
		for n < len(rest) && h.Tie(rest[n].Arrived.At, rest[0].Arrived.At) {
			n++
		}
		tied, last, quietUntil := rest[:n], rest[n-1], h.stoppedAt
		if rest = rest[n:]; len(rest) > 0 {
			quietUntil = min(quietUntil, rest[0].Arrived.At)
		}
		switch due := last.Arrived.At + h.wait; {
		case h.Later(due, quietUntil):
		case len(runs) > 0 && h.Later(due, runs[0].Started.At):
			return h.undue(runs[0])
		case len(runs) > 1 && h.Tie(due, runs[1].Started.At):
			return h.undue(runs[1])
		case len(runs) > 0 && h.Tie(due, runs[0].Started.At):
			if f := h.latest(runs[0], tied); f != nil {
				return f
			}
			runs = runs[1:]
		case h.Later(quietUntil, due):
			return h.missed(last, runs)
		}
	}
	if len(runs) > 0 {
		return h.undue(runs[0])
	}
	return nil
}

// latest accepts the value of any of the tied calls that had not returned when the last of them began.
func (h history) latest(run *kit.Callback, tied []*kit.Call) *kit.Fault {
	last := tied[len(tied)-1]
	for _, c := range tied {
		if c.Returned.Seq > last.Arrived.Seq && run.Note == show(valueOf(c.Lane, h.Instance)) {
			return nil
		}
	}
	hint := "Where is the value kept until its run, and can another Call's value replace it, or fail to?"
	if slices.ContainsFunc(h.calls, func(c *kit.Call) bool { return h.Tie(c.Arrived.At, run.Started.At) }) {
		hint = "A Call came in the instant that the timer fired. What does the run read after that Call has changed it?"
	}
	return kit.Faultf("latest", "%v got %s at %v, but that run was due to Call (%v) at %v, with %s",
		run, run.Note, run.Started, last, last.Arrived, show(valueOf(last.Lane, h.Instance))).
		WithHint(hint).At(run.Started)
}

func (h history) missed(c *kit.Call, laterRuns []*kit.Callback) *kit.Fault {
	due := c.Arrived.At + h.wait
	f := kit.Faultf("quiet", "Call (%v) at %v was followed by %v of quiet, but fn did not run at %v",
		c, c.Arrived, h.wait, due).On("fn").At(c.Returned).During(due, due).
		WithHint("Does that Call start a whole wait of its own, and can anything but a newer Call cancel or delay it?")
	if len(laterRuns) > 0 && laterRuns[0].Note == show(valueOf(c.Lane, h.Instance)) {
		late := laterRuns[0].Started
		f.Message += "; it ran at " + kit.Clock(late.At)
		f.At(late).During(due, late.At)
	}
	return f
}

// undue explains a run for which no Call accounts.
func (h history) undue(run *kit.Callback) *kit.Fault {
	at := run.Started.At
	if i := slices.Index(h.Callbacks, run); i > 0 && h.Tie(h.Callbacks[i-1].Started.At, at) {
		return kit.Faultf("quiet", "%v ran twice at %v", run, at).At(run.Started).
			WithHint("Two timers were alive at once. Are cancelling the old one and setting the new one a single step?")
	}
	for _, c := range slices.Backward(h.calls) {
		// A Call in the run's own instant may have come too late to put it off, unless the run has its value.
		if c.Arrived.Seq < run.Started.Seq &&
			(h.Later(at, c.Arrived.At) || run.Note == show(valueOf(c.Lane, h.Instance))) {
			return kit.Faultf("quiet", "%v ran at %v, which is %v after Call (%v), not %v",
				run, at, at-c.Arrived.At, c, h.wait).At(run.Started).During(c.Arrived.At, at).
				WithHint("Which timer caused that run? Each Call cancels the pending run, and starts one whole wait.")
		}
	}
	return kit.Faultf("quiet", "%v ran at %v, before any Call", run, at).At(run.Started).
		WithHint("Is a timer already running when New returns?")
}

// afterStop reports whether a run began when Stop had ruled it out.
func (h history) afterStop(run *kit.Callback) bool { return h.Later(run.Started.At, h.stoppedAt) }

func (h history) runsAfterStop() *kit.Fault {
	i := slices.IndexFunc(h.Callbacks, h.afterStop)
	if i < 0 {
		return nil
	}
	run, first := h.Callbacks[i], h.stops[0]
	return kit.Faultf("stop", "Stop (%v) was called at %v, yet %v started at %v with %s",
		first, first.Arrived, run, run.Started, run.Note).At(run.Started).During(h.stoppedAt, run.Started.At).
		WithHint("Stop must drop the pending run before it waits, and no Call, however close behind, may set another.")
}

// stopReturns checks that each Stop returns as soon as fn is over for good, and no sooner.
func (h history) stopReturns() *kit.Fault {
	for _, c := range h.stops {
		due, returned := c.Arrived.At, c.Returned.Or(h.End)
		for _, run := range h.Callbacks {
			switch due = max(due, run.Ended.Or(h.End)); {
			case !c.Returned.Happened():
			case run.Started.Seq > c.Returned.Seq:
				return kit.Faultf("stop", "%v started at %v, after Stop (%v) had returned", run, run.Started, c).
					WithHint("A timer that has fired cannot be stopped. " +
						"Are looking for a Stop and being counted as running a single step?").At(run.Started)
			case !run.Ended.Happened() || run.Ended.Seq > c.Returned.Seq:
				return kit.Faultf("stop", "Stop (%v) returned at %v, while %v was still running", c, returned, run).
					WithHint("Every Stop must wait for a running fn, even one that finds the debouncer stopped.").
					At(c.Returned).During(returned, due)
			}
		}
		if h.Later(returned, due) {
			return kit.Faultf("stop", "Stop (%v) waited %s, when fn was not running", c, h.Between(due, returned)).
				WithHint("What is Stop waiting for, and who ends that wait if the run is dropped or already over?").
				At(c.Returned).During(due, returned)
		}
	}
	return nil
}
