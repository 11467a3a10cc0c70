package fanout

import (
	"example.com/inflight/grader/kit"
)

// OrderHint is the hint for a result in the wrong place.
const OrderHint = "Tasks finish in any order. What ties a result to its task's index?"

// CheckAlways is the rules that no other fault can explain: limit, empty, isolated and few-goroutines.
func (h *History) CheckAlways() []*kit.Fault {
	return []*kit.Fault{h.CheckLimit(h.Callbacks, int(h.Limit)), h.empty(), h.keepsResults(), h.fewGoroutines()}
}

func (h *History) empty() *kit.Fault {
	if len(h.Tasks) > 0 || h.Stopped() || h.Call.Err == nil && len(h.Results) == 0 {
		return nil
	}
	return kit.Faultf("empty", "with no tasks, Run returned %d results and %s", len(h.Results), h.Call.Outcome()).
		WithHint("Having nothing to do is not a failure.").At(h.Call.Returned)
}

func (h *History) keepsResults() *kit.Fault {
	for _, read := range kit.Records[[]Result](h.History) {
		for i, later := range read.Value {
			if was := h.Results[i].Value; later.Value != was {
				return kit.Faultf("isolated", "result %d was %q when Run returned, but %q after a second call",
					i, was, later.Value).WithHint("The slice that you return is the caller's from then on.")
			}
		}
	}
	return nil
}

func (h *History) fewGoroutines() *kit.Fault {
	most := 2*min(int(h.Limit), len(h.Tasks)) + 8
	if h.PeakGoroutines <= most {
		return nil
	}
	return kit.Faultf("few-goroutines", "%d goroutines were alive at once for %d tasks with %v; %d is the most allowed",
		h.PeakGoroutines, len(h.Tasks), h.Limit, most).
		WithHint("Start a goroutine only when there is both a task and a slot for it.")
}

// StartedTwice is half of the rule once. It copes with a hung run.
func (h *History) StartedTwice() *kit.Fault {
	c := h.Find(func(c *kit.Callback) bool { return h.Tasks[c.ID] != c })
	if c == nil {
		return nil
	}
	return kit.Faultf("once", "task %v started twice", c).At(c.Started).
		WithHint("Finding the next task and claiming it must be one step.")
}

// NeverStarted is the other half.
func (h *History) NeverStarted() *kit.Fault {
	if h.Stopped() || h.Unstarted < 0 {
		return nil
	}
	label := kit.Label(h.Unstarted)
	return kit.Faultf("once", "task %s never started, though nothing was to stop it", label).
		WithHint("Follow that task's index: who should have claimed it?").At(h.Call.Returned).On(label)
}

// KeepsBusy is the rule keeps-busy. With a task lost or doubled, it cannot tell who waited.
func (h *History) KeepsBusy() *kit.Fault {
	arrived, returned, stop := h.Call.Arrived.At, h.Call.Returned, h.StopAt()
	last, waits := arrived, make([]kit.Wait, 0, len(h.Callbacks)+1)
	for _, c := range h.Callbacks {
		waits = append(waits, kit.Wait{Label: c.Label, From: arrived, To: min(c.Started.At, stop)})
		last = max(last, c.Ended.At)
	}
	if h.Unstarted >= 0 {
		waits = append(waits, kit.Wait{Label: kit.Label(h.Unstarted), From: arrived, To: min(stop, returned.At)})
	}
	if f := h.CheckBusy(h.Callbacks, int(h.Limit), waits); f != nil || !h.Later(returned.At, last) {
		return f.WithHint("What does the next task wait for? " +
			"It should be any one running task, not a particular one, a group or a timer.")
	}
	return kit.Faultf("keeps-busy", "nothing ran after %v, but %v did not return until %v", last, h.Call, returned).
		WithHint("The end of the last task should itself wake the caller.").At(returned).During(last, returned.At)
}

// PanicEscaped is the part of panic that says that the call itself does not. place says where the error belongs.
func (h *History) PanicEscaped(place string) *kit.Fault {
	if !h.Call.Panicked {
		return nil
	}
	return kit.Faultf("panic", "a task's panic came out of Run as a panic, not as %s", place).
		WithHint("A deferred function can set a named result.").At(h.Call.Returned)
}

// Allows keeps a scenario from shrinking to an invalid limit with no tasks, which the briefs leave open.
func Allows(s Scenario) bool { return s.Config.Limit > 0 || len(s.Actors) > 0 }
