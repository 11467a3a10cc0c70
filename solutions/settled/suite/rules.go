package settled

import (
	"fmt"
	"slices"

	"example.com/inflight/grader/sim"
	"example.com/inflight/grader/timeline"
	fanout "example.com/inflight/solutions/internal/simfanout"
)

// keepsBusy is not judged beside a slow progress, which may hold tasks up.
func (r run) keepsBusy() *sim.Violation {
	if r.scenario.ReportTakes > 0 || r.CancelledUnasked() != nil {
		return nil
	}
	return r.KeepsBusy()
}

// empty holds with a cancelled context too, unlike pool's: only a bad limit is an error of Run itself.
func (r run) empty() *sim.Violation {
	if _, stopped := r.StopAt(); stopped && r.Tasks == 0 && r.Call.Err != nil {
		return &sim.Violation{
			Message: "with no tasks and a cancelled context, Run returned " + r.Call.Outcome(),
			Hint:    "A cancellation is reported in the results, even when there are none to report it in.",
			Event:   r.Call.Returned,
		}
	}
	return r.Empty(len(r.results))
}

func (r run) keepsResults() *sim.Violation {
	values := func(results []Result) (all []string) {
		for _, result := range results {
			all = append(all, result.Value)
		}
		return all
	}
	return fanout.Kept(values(r.results), values(r.later))
}

func (r run) once() *sim.Violation {
	if r.haltingFailure() != nil {
		return nil
	}
	return r.Once()
}

func (r run) startedTwice() bool {
	return slices.ContainsFunc(r.Starts(), func(n int) bool { return n > 1 })
}

// haltingFailure finds a failure or panic after which nothing started, though tasks were left.
func (r run) haltingFailure() *sim.Work {
	if _, stopped := r.StopAt(); stopped || r.Hung || r.Unstarted() < 0 || r.startedTwice() {
		return nil
	}
	for _, w := range r.Works {
		if w.Failed() && !r.Later(r.Works[len(r.Works)-1].Started.At, w.Ended.At) {
			return w
		}
	}
	return nil
}

func (r run) halted(w *sim.Work, how, hint string) *sim.Violation {
	left := sim.Label(r.Unstarted())
	return &sim.Violation{
		Message: fmt.Sprintf("%s %s at %s, and %s never started", w.Script.Label, how, timeline.Clock(w.Ended.At), left),
		Hint:    hint,
		From:    w.Ended.At, To: w.Ended.At, Lanes: []string{w.Script.Label, left}, Event: r.Call.Returned,
	}
}

// allRun is the part of all-run that is about the other tasks.
func (r run) allRun() *sim.Violation {
	if v := r.CancelledUnasked(); v != nil {
		v.Hint = "Only the caller may cancel a task. What else can end the context that the tasks get?"
		return v
	}
	if w := r.haltingFailure(); w != nil && !w.Panicked {
		return r.halted(w, "failed", "A failure is just one more result. What does the goroutine that ran it do next?")
	}
	return nil
}

// recovers is the part of panic that is about the call and the slot.
func (r run) recovers() *sim.Violation {
	const hint = "A recovered panic ends the function that deferred the recovery. What else was that function to do?"
	i := slices.IndexFunc(r.Works, func(w *sim.Work) bool { return w.Panicked })
	if i < 0 {
		return nil
	}
	if r.Call.Panicked {
		return &sim.Violation{
			Message: "a task's panic came out of Run as a panic, not as an error in its result",
			Hint:    "A deferred function can set a named result.",
			Event:   r.Call.Returned,
		}
	}
	if w := r.haltingFailure(); w != nil && w.Panicked {
		return r.halted(w, "panicked", hint)
	}
	panicked := r.Works[i]
	if v := r.KeepsBusy(); v != nil && r.Tie(v.From, panicked.Ended.At) {
		v.Message, v.Hint = panicked.Script.Label+" panicked, and "+v.Message, hint
		v.Lanes = append(v.Lanes, panicked.Script.Label)
		return v
	}
	return nil
}

func (r run) badLimit() *sim.Violation {
	if v := r.BadLimit(); v != nil || r.Limit >= 1 || len(r.reports.All()) == 0 {
		return v
	}
	return &sim.Violation{
		Message: fmt.Sprint("progress was called in spite of limit ", r.Limit),
		Hint:    "Check the arguments before anything else, and return an error.",
		Event:   r.reports.All()[0].Moment,
	}
}
