package simfanout

import (
	"fmt"
	"math"
	"slices"
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/grader/timeline"
	"example.com/inflight/solutions/internal/cancels"
	"example.com/inflight/solutions/internal/rules"
)

const never = time.Duration(math.MaxInt64)

// Run is the history of one call over a list of tasks. A work's Script.ID is its task's index.
type Run struct {
	*sim.History
	Call  *sim.Call
	Limit int
	Tasks int
	// FailsFast is set if a task's failure is to stop the rest.
	FailsFast bool
}

// firstFailure is the earliest task to fail of its own accord, if failures stop anything.
func (r Run) firstFailure() (first *sim.Work) {
	for _, w := range r.Works {
		if r.FailsFast && w.Failed() && (first == nil || w.Ended.Seq < first.Ended.Seq) {
			first = w
		}
	}
	return first
}

// cancelledAt is when the caller cancelled, unless the call had returned by then.
func (r Run) cancelledAt() time.Duration {
	if cancels.During(r.History, r.Call) {
		return r.Call.Cancelled.At
	}
	return never
}

// StopAt is when tasks had to stop starting, if they ever had to.
func (r Run) StopAt() (at time.Duration, stopped bool) {
	at = r.cancelledAt()
	if failure := r.firstFailure(); failure != nil {
		at = min(at, failure.Ended.At)
	}
	return at, at != never
}

// Starts counts how often each task started.
func (r Run) Starts() []int {
	starts := make([]int, r.Tasks)
	for _, w := range r.Works {
		starts[w.Script.ID]++
	}
	return starts
}

// Unstarted is the first task that never started, or -1.
func (r Run) Unstarted() int { return slices.Index(r.Starts(), 0) }

// KeepsLimit is the limit rule.
func (r Run) KeepsLimit() *sim.Violation { return rules.Limit(r.Works, r.Limit) }

// KeepsBusy is the keeps-busy rule.
func (r Run) KeepsBusy() *sim.Violation {
	if r.Once() != nil {
		return nil // with a task lost or doubled, nobody can say who waited
	}
	stop, stopped := r.StopAt()
	last := r.Call.Arrived.At
	var waits []rules.Wait
	for _, w := range r.Works {
		waits = append(waits, rules.Wait{Label: w.Script.Label, From: r.Call.Arrived.At, To: min(w.Started.At, stop)})
		last = max(last, w.Ended.At)
	}
	if i := r.Unstarted(); i >= 0 && stopped {
		waits = append(waits, rules.Wait{Label: sim.Label(i), From: r.Call.Arrived.At, To: min(stop, r.Call.Returned.At)})
	}
	if v := rules.KeepsBusy(r.History, r.Works, r.Limit, waits); v != nil {
		v.Hint = "What does the next task wait for? It should be any one running task, not a particular one, a group or a timer."
		return v
	}
	if returned := r.Call.Returned.At; r.Later(returned, last) {
		return &sim.Violation{
			Message: fmt.Sprintf("nothing ran after %s, but %s did not return until %s", timeline.Clock(last), r.Call.Label, timeline.Clock(returned)),
			Hint:    "The end of the last task should itself wake the caller.",
			From:    last, To: returned, Lanes: []string{r.Call.Label}, Event: r.Call.Returned,
		}
	}
	return nil
}

// Once is the once rule.
func (r Run) Once() *sim.Violation {
	started := make([]bool, r.Tasks)
	for _, w := range r.Works {
		if started[w.Script.ID] {
			return &sim.Violation{
				Message: "task " + w.Script.Label + " started twice",
				Hint:    "Finding the next task and claiming it must be one step.",
				From:    w.Started.At, To: w.Started.At, Lanes: []string{w.Script.Label}, Event: w.Started,
			}
		}
		started[w.Script.ID] = true
	}
	if _, stopped := r.StopAt(); !stopped && !r.Hung && !r.stoppedUnasked() {
		if i := slices.Index(started, false); i >= 0 {
			return &sim.Violation{
				Message: "task " + sim.Label(i) + " never started, though nothing was to stop it",
				Hint:    "Follow that task's index: who should have claimed it?",
				From:    r.Call.Returned.At, To: r.Call.Returned.At, Lanes: []string{sim.Label(i)},
				Event: r.Call.Returned,
			}
		}
	}
	return nil
}

// stoppedUnasked is for leaving to other rules a run that cancelled its tasks for no reason.
func (r Run) stoppedUnasked() bool { return r.CancelledUnasked() != nil }

// CancelledUnasked finds a task whose context ended while the call was under way and nothing had asked for that.
func (r Run) CancelledUnasked() *sim.Violation {
	stop, _ := r.StopAt()
	for _, w := range r.Works {
		saw := w.SawCancel
		if saw.Happened() && r.Later(stop, saw.At) && (!r.Call.Returned.Happened() || w.Ended.Seq < r.Call.Returned.Seq) {
			return &sim.Violation{
				Message: fmt.Sprintf("the context of %s ended at %s, when nothing called for that", w.Script.Label, timeline.Clock(saw.At)),
				Hint:    "What can end the context that the tasks get, and when does that happen?",
				From:    saw.At, To: saw.At, Lanes: []string{w.Script.Label}, Event: saw,
			}
		}
	}
	return nil
}

// lateStart finds a task that started after a stop. At the instant of the stop
// a task may still start, but not in a slot that the stop freed.
func (r Run) lateStart(at time.Duration, cause string) *sim.Violation {
	stopped := func(w *sim.Work) bool {
		// A task whose context is not the caller's has no caller to cancel.
		cancelled := w.Script.CancelsCaller && w.Caller != nil
		return (w.Interrupted || cancelled || r.FailsFast && w.Failed()) && !r.Later(at, w.Ended.At)
	}
	late := rules.StartInHeldSlot(r.Works, r.Limit, func(w *sim.Work) bool { return !stopped(w) })
	when := "in a slot that this freed"
	if i := slices.IndexFunc(r.Works, func(w *sim.Work) bool { return r.Later(w.Started.At, at) }); i >= 0 {
		late, when = r.Works[i], "at "+timeline.Clock(r.Works[i].Started.At)
	}
	if late == nil {
		return nil
	}
	return &sim.Violation{
		Message: fmt.Sprintf("%s at %s, yet %s started %s", cause, timeline.Clock(at), late.Script.Label, when),
		Hint:    "Is the stop known before a slot comes free? Once a task has a slot, what looks for a stop?",
		From:    at, To: late.Started.At, Lanes: []string{late.Script.Label}, Event: late.Started,
	}
}

// EndedBefore reports whether the context of a call made as the run begins has already ended.
func EndedBefore(c sim.Cancel) bool {
	return c.Kind == sim.Before || c.Kind == sim.Deadline && c.At <= 0
}

// StopsOnCancel is the part of the cancel rule that is about the tasks.
func (r Run) StopsOnCancel() *sim.Violation {
	if EndedBefore(r.Call.Cancel) && len(r.Works) > 0 {
		return &sim.Violation{
			Message: r.Works[0].Script.Label + " started, though ctx was cancelled before the call",
			Hint:    "Before the first task starts, what makes sure that the context is still live?",
			Lanes:   []string{r.Works[0].Script.Label}, Event: r.Works[0].Started,
		}
	}
	if v := rules.Derived(r.Works); v != nil {
		return v
	}
	stop, stopped := r.StopAt()
	if !stopped || stop != r.cancelledAt() {
		return nil
	}
	const cause = "ctx was cancelled"
	late := r.lateStart(stop, cause)
	if !r.failedAt(stop) {
		return sim.First(late, rules.SeeEnd(r.History, r.Works, stop, cause))
	}
	// A failure at that instant answers only for what came after it.
	if late != nil && late.Event.Seq < r.firstFailure().Ended.Seq {
		return late
	}
	return nil
}

func (r Run) failedAt(at time.Duration) bool {
	failure := r.firstFailure()
	return failure != nil && r.Tie(failure.Ended.At, at)
}

// Waits is the part of no-leaks that says that the call outlasts its tasks.
func (r Run) Waits() *sim.Violation { return rules.Outlived(r.Call, r.Works) }

// FewGoroutines is the few-goroutines rule.
func (r Run) FewGoroutines() *sim.Violation {
	most := 2*min(r.Limit, r.Tasks) + 8
	if r.PeakGoroutines <= most {
		return nil
	}
	return &sim.Violation{
		Message: fmt.Sprintf("%d goroutines were alive at once for %d tasks with limit %d; %d is the most allowed", r.PeakGoroutines, r.Tasks, r.Limit, most),
		Hint:    "Start a goroutine only when there is both a task and a slot for it.",
	}
}

// BadLimit is the bad-args rule.
func (r Run) BadLimit() *sim.Violation {
	if r.Limit >= 1 || r.Tasks == 0 {
		return nil
	}
	return rules.Rejected(r.History, r.Call, fmt.Sprint("limit ", r.Limit))
}

// Empty is the empty rule, for a call that gave so many results.
func (r Run) Empty(results int) *sim.Violation {
	if _, stopped := r.StopAt(); r.Tasks > 0 || stopped || r.Call.Err == nil && results == 0 {
		return nil
	}
	return &sim.Violation{
		Message: fmt.Sprintf("with no tasks, %s returned %d results and %s", r.Call.Label, results, r.Call.Outcome()),
		Hint:    "Having nothing to do is not a failure.",
		Event:   r.Call.Returned,
	}
}

// InOrder holds when got has want(i) at each index i.
func (r Run) InOrder(got []string, want func(i int) string) *sim.Violation {
	v := &sim.Violation{Hint: "Tasks finish in any order. What ties a result to its task's index?"}
	v.Event = r.Call.Returned
	if len(got) != r.Tasks {
		v.Message = fmt.Sprintf("%s returned a list of %d for a list of %d", r.Call.Label, len(got), r.Tasks)
		return v
	}
	for i := range got {
		if got[i] == want(i) {
			continue
		}
		v.Message = fmt.Sprintf("result %d is %.40q, but task %s gave %q", i, got[i], sim.Label(i), want(i))
		v.From, v.To, v.Lanes = r.Call.Returned.At, r.Call.Returned.At, []string{sim.Label(i), r.Call.Label}
		wanted := make([]string, min(len(got), 8))
		for j := range wanted {
			wanted[j] = want(j)
		}
		v.Details = []string{fmt.Sprintf("wanted %q", wanted), fmt.Sprintf("got    %.12q", got[:len(wanted)])}
		return v
	}
	return nil
}
