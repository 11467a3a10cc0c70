package settled

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/words"
)

const progressLane = "progress"

// report is the beginning or the end of a call of progress.
type report struct {
	done, total int
	ends        bool
}

func (r report) String() string { return fmt.Sprintf("progress(%d, %d)", r.done, r.total) }

func (p progress) callback(r *kit.Run) func(done, total int) {
	if p.Nil {
		return nil
	}
	return func(done, total int) {
		r.Record(report{done: done, total: total})
		r.Note(progressLane, fmt.Sprintf("is told %d of %d", done, total), kit.MarkSuccess)
		r.Spend(progressLane, p.Takes)
		r.Record(report{done: done, total: total, ends: true})
	}
}

// reportsNothing is what settled adds to the rule bad-args.
func (h history) reportsNothing() *kit.Fault {
	if len(h.reports) == 0 {
		return nil
	}
	return kit.Faultf("bad-args", "progress was called in spite of %v", h.Limit).
		WithHint("Check the arguments before anything else, and return an error.").At(h.reports[0].Moment)
}

// reportsProgress is the rule progress.
func (h history) reportsProgress() *kit.Fault {
	if h.progress.Nil || len(h.Tasks) == 0 {
		return nil
	}
	ends := slices.Clone(h.Callbacks)
	slices.SortFunc(ends, func(a, b *kit.Callback) int { return a.Ended.Seq - b.Ended.Seq })
	return cmp.Or(h.reportsApart(), h.reportsCount(), h.reportsOnTime(ends)).On(progressLane)
}

// reportsApart holds when the reports are a beginning, its end, the next beginning and so on, all before Run returns.
func (h history) reportsApart() *kit.Fault {
	for i, entry := range h.reports {
		switch returned := h.Call.Returned; {
		case i%2 == 1 && !entry.Value.ends:
			return kit.Faultf("progress", "%v was called at %v, while %v was still running",
				entry.Value, entry.At, h.reports[i-1].Value).
				WithHint("What keeps a second call out until the first has returned?").At(entry.Moment)
		case entry.Seq > returned.Seq:
			return kit.Faultf("progress", "%v returned at %v, before %v had ended", h.Call, returned, entry.Value).
				WithHint("Run waits for the tasks. What makes it wait for whoever reports on them?").
				At(returned).During(returned.At, entry.At)
		}
	}
	return nil
}

func (h history) reportsCount() *kit.Fault {
	calls, total := len(h.reports)/2, len(h.Tasks)
	for n := range calls {
		switch call, want := h.reports[2*n], (report{done: n + 1, total: total}); {
		case n >= total:
			return kit.Faultf("progress", "progress was called %s for %s",
				words.Count(calls, "time"), words.Count(total, "task")).
				WithHint("Each task is reported once, however it ends.").At(call.Moment)
		case call.Value != want:
			return kit.Faultf("progress", "the %s call was %v, not %v", words.Ordinal(n+1), call.Value, want).
				WithHint("done counts the calls, and total never changes. Counting and calling must be one step.").
				At(call.Moment)
		}
	}
	if calls >= len(h.Callbacks) {
		return nil
	}
	return kit.Faultf("progress", "%s ended, but progress was called %s",
		words.Count(len(h.Callbacks), "task"), words.Count(calls, "time")).At(h.Call.Returned).
		WithHint("A task ends by succeeding, failing, giving up or panicking. Which of those paths misses the call?")
}

// reportsOnTime holds when the nth call comes as the nth task ends, or as the call before it does.
func (h history) reportsOnTime(ends []*kit.Callback) *kit.Fault {
	for n := range len(h.reports) / 2 {
		call, needed := h.reports[2*n], n+1
		// Once ctx is cancelled, tasks that will never start may be counted too.
		if !h.Later(h.StopAt(), call.At) {
			needed -= len(h.Tasks) - len(ends)
		}
		if needed > 0 && needed <= len(ends) && ends[needed-1].Ended.Seq > call.Seq {
			return kit.Faultf("progress", "%v was called at %v, before the %s task to end had done so",
				call.Value, call.At, words.Ordinal(needed)).
				WithHint("progress counts tasks that have ended, not tasks that have started.").At(call.Moment)
		}
		if n >= len(ends) {
			continue
		}
		due := ends[n].Ended.At
		if n > 0 {
			due = max(due, h.reports[2*n-1].At)
		}
		if h.Later(call.At, due) {
			return kit.Faultf("progress", "%v ended at %v, but %v was not called until %v",
				ends[n], ends[n].Ended, call.Value, call.At).At(call.Moment).During(due, call.At).WithHint(
				"A progress bar moves as each task ends, whichever task that is. What does the call wait for?")
		}
	}
	return nil
}
