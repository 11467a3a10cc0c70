package settled

import (
	"errors"
	"fmt"
	"slices"

	"example.com/inflight/grader/sim"
	fanout "example.com/inflight/solutions/internal/simfanout"
	"example.com/inflight/solutions/internal/words"
)

const orderHint = "Tasks finish in any order. What ties a result to its task's index?"

// wrongOutcome finds the first fault in what Run returned, and names the one rule that best explains it.
func (r run) wrongOutcome() (rule string, v *sim.Violation) {
	_, stopped := r.StopAt()
	// Other rules explain these, and the results mean little beside them.
	if r.Tasks == 0 || r.Call.Panicked || r.Waits() != nil || r.startedTwice() || r.CancelledUnasked() != nil || !stopped && r.Unstarted() >= 0 {
		return "", nil
	}
	if r.Call.Err != nil {
		return r.blameForError(), &sim.Violation{
			Message: "Run itself returned " + r.Call.Outcome() + ", though its limit is valid",
			Hint:    "Failures and cancellations belong in the results, where the caller can tell whose they are.",
			From:    r.Call.Returned.At, To: r.Call.Returned.At, Lanes: []string{r.Call.Label}, Event: r.Call.Returned,
		}
	}
	if len(r.results) != r.Tasks {
		rule = "order"
		reportsCancel := func(result Result) bool { return r.Call.ReportsCancel(result.Err) }
		if len(r.results) == len(r.Works) && !slices.ContainsFunc(r.results, reportsCancel) {
			rule = "cancel"
		}
		return rule, &sim.Violation{
			Message: fmt.Sprintf("Run returned %s for %s", words.Count(len(r.results), "result"), words.Count(r.Tasks, "task")),
			Hint:    "Every task has a result, whether it succeeded, failed or never started.",
			Details: r.table(min(len(r.results), r.Tasks-1)),
			Event:   r.Call.Returned,
		}
	}
	for i, w := range r.workByTask() {
		if r.holds(i, w) {
			continue
		}
		rule, hint := r.blameForSlot(i, w)
		return rule, &sim.Violation{
			Message: fmt.Sprintf("%s %s, but result %d holds %s", sim.Label(i), r.fate(i, w), i, r.results[i].words()),
			Hint:    hint,
			Details: r.table(i),
			From:    r.Call.Returned.At, To: r.Call.Returned.At, Lanes: []string{sim.Label(i)}, Event: r.Call.Returned,
		}
	}
	return "", nil
}

// workByTask has nil for a task that never started.
func (r run) workByTask() []*sim.Work {
	works := make([]*sim.Work, r.Tasks)
	for _, w := range r.Works {
		works[w.Script.ID] = w
	}
	return works
}

// holds reports whether the ith result is the outcome of w.
func (r run) holds(i int, w *sim.Work) bool {
	got := r.results[i]
	switch {
	case w == nil, w.Interrupted && w.Script.OnCancel == sim.ReturnCtxErr:
		return r.Call.ReportsCancel(got.Err)
	case w.Panicked:
		return got.Err != nil
	case w.Err != nil:
		return errors.Is(got.Err, w.Err)
	}
	return got.Err == nil && got.Value == r.scenario.Value(r.instance, i)
}

func (r run) blameForError() string {
	_, stopped := r.StopAt()
	failure := slices.IndexFunc(r.Works, (*sim.Work).Failed)
	switch {
	case stopped && (failure < 0 || r.Call.ReportsCancel(r.Call.Err)):
		return "cancel"
	case failure >= 0:
		return "all-run"
	}
	return "order"
}

func (r run) blameForSlot(i int, w *sim.Work) (rule, hint string) {
	for j, result := range r.results {
		if result.Value != "" && result.Value != fanout.Value(r.instance, j) {
			return "order", orderHint
		}
	}
	_, stopped := r.StopAt()
	switch {
	case w == nil:
		return "cancel", "A task that never ran must not look like one that did. It gets the context's own error."
	case w.Panicked:
		return "panic", "How does a task's panic get into its result?"
	case w.Interrupted, stopped && r.Call.ReportsCancel(r.results[i].Err):
		return "cancel", "A task that started keeps its own outcome, whatever has become of the context."
	case w.Err != nil || r.results[i].Err != nil:
		return "all-run", "Follow one task's error to the results. Where can it be dropped, replaced or shared?"
	}
	return "order", orderHint
}

func (r run) fate(i int, w *sim.Work) string {
	switch {
	case w == nil:
		return "never started"
	case w.Panicked:
		return "panicked"
	}
	return "gave " + Result{Value: r.scenario.Value(r.instance, i), Err: w.Err}.words()
}

func (r Result) words() string {
	if r.Err != nil {
		return words.Error(r.Err)
	}
	return fmt.Sprintf("%.20q and no error", r.Value)
}

// table sets each task's fate beside its result, for the few tasks around one.
func (r run) table(around int) []string {
	const most = 5
	rows := [][]string{{"task", "its result holds"}}
	works := r.workByTask()
	first := max(0, min(around-most/2, r.Tasks-most))
	for i := first; i < min(first+most, r.Tasks); i++ {
		held := "nothing: it is missing"
		if i < len(r.results) {
			held = r.results[i].words()
		}
		rows = append(rows, []string{sim.Label(i) + " " + r.fate(i, works[i]), held})
	}
	return words.Table(rows)
}
