package settled

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/inflight/grader/sim"
	"example.com/inflight/grader/timeline"
	"example.com/inflight/solutions/internal/words"
)

const progressLane = "progress"

// report is the beginning or the end of a call of progress.
type report struct {
	done, total int
	ends        bool
}

func (r report) String() string { return fmt.Sprintf("progress(%d, %d)", r.done, r.total) }

func (s scenario) progress(r *sim.Run, seen *seen) func(done, total int) {
	if !s.Reports {
		return nil
	}
	return func(done, total int) {
		seen.reports.Add(r, report{done: done, total: total})
		r.Mark(progressLane, fmt.Sprintf("is told %d of %d", done, total), timeline.Succeeded)
		r.Spend(progressLane, s.ReportTakes)
		seen.reports.Add(r, report{done: done, total: total, ends: true})
	}
}

// reportsProgress is the progress rule.
func (r run) reportsProgress() *sim.Violation {
	// With no tasks there is nothing to count, and other rules explain the rest.
	if !r.scenario.Reports || r.Tasks == 0 || r.Call.Panicked || r.Waits() != nil || r.startedTwice() {
		return nil
	}
	log := r.reports.All()
	if v := r.reportsApart(log); v != nil {
		return v
	}
	var ends []*sim.Work
	for _, w := range r.Works {
		if w.Ended.Happened() {
			ends = append(ends, w)
		}
	}
	slices.SortFunc(ends, func(a, b *sim.Work) int { return cmp.Compare(a.Ended.Seq, b.Ended.Seq) })
	return sim.First(r.reportsCount(log, ends), r.reportsOnTime(log, ends))
}

func fault(at sim.Entry[report], hint, format string, args ...any) *sim.Violation {
	return &sim.Violation{
		Message: fmt.Sprintf(format, args...), Hint: hint,
		From: at.At, To: at.At, Lanes: []string{progressLane}, Event: at.Moment,
	}
}

// reportsApart holds when the log is a beginning, its end, the next beginning and so on, all before Run returns.
func (r run) reportsApart(log []sim.Entry[report]) *sim.Violation {
	for i, entry := range log {
		if i%2 == 1 && !entry.Value.ends {
			return fault(entry, "What keeps a second call out until the first has returned?",
				"%s was called at %s, while %s was still running", entry.Value, timeline.Clock(entry.At), log[i-1].Value)
		}
		if entry.Seq > r.Call.Returned.Seq {
			v := fault(entry, "Run waits for the tasks. What makes it wait for whoever reports on them?",
				"Run returned at %s, before %s had ended", timeline.Clock(r.Call.Returned.At), entry.Value)
			v.From, v.Lanes, v.Event = r.Call.Returned.At, append(v.Lanes, r.Call.Label), r.Call.Returned
			return v
		}
	}
	return nil
}

func (r run) reportsCount(log []sim.Entry[report], ends []*sim.Work) *sim.Violation {
	calls := len(log) / 2
	for n := range calls {
		call, want := log[2*n], report{done: n + 1, total: r.Tasks}
		switch {
		case n >= r.Tasks:
			return fault(call, "Each task is reported once, however it ends.",
				"progress was called %s for %s", words.Count(calls, "time"), words.Count(r.Tasks, "task"))
		case call.Value != want:
			return fault(call, "done counts the calls, and total never changes. Counting and calling must be one step.",
				"the %s call was %s, not %s", words.Ordinal(n+1), call.Value, want)
		}
	}
	if calls < len(ends) {
		return &sim.Violation{
			Message: fmt.Sprintf("%s ended, but progress was called %s", words.Count(len(ends), "task"), words.Count(calls, "time")),
			Hint:    "A task ends by succeeding, failing, giving up or panicking. Which of those paths misses the call?",
			From:    r.Call.Returned.At, To: r.Call.Returned.At, Lanes: []string{progressLane}, Event: r.Call.Returned,
		}
	}
	return nil
}

// reportsOnTime holds when the nth call comes as the nth task ends, or as the call before it does.
func (r run) reportsOnTime(log []sim.Entry[report], ends []*sim.Work) *sim.Violation {
	stop, _ := r.StopAt()
	for n := range len(log) / 2 {
		call := log[2*n]
		// Once ctx is cancelled, tasks that will never start may be counted too.
		needed := n + 1
		if !r.Later(stop, call.At) {
			needed -= r.Tasks - len(r.Works)
		}
		if needed > 0 && needed <= len(ends) && ends[needed-1].Ended.Seq > call.Seq {
			return fault(call, "progress counts tasks that have ended, not tasks that have started.",
				"%s was called at %s, before the %s task to end had done so", call.Value, timeline.Clock(call.At), words.Ordinal(needed))
		}
		if n >= len(ends) {
			continue
		}
		due := ends[n].Ended.At
		if n > 0 {
			due = max(due, log[2*n-1].At)
		}
		if r.Later(call.At, due) {
			v := fault(call, "A progress bar moves as each task ends, whichever task that is. What does the call wait for?",
				"%s ended at %s, but %s was not called until %s", ends[n].Script.Label, timeline.Clock(ends[n].Ended.At), call.Value, timeline.Clock(call.At))
			v.From, v.Lanes = due, append(v.Lanes, ends[n].Script.Label)
			return v
		}
	}
	return nil
}
