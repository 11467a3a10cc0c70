package settled

import (
	"errors"
	"fmt"
	"slices"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/fanout"
	"example.com/inflight/solutions/internal/words"
)

// outcomes finds the first fault in what Run returned, and charges it to the one rule that best explains it.
func (h history) outcomes() *kit.Fault {
	switch {
	case len(h.Tasks) == 0:
		return h.emptyAndCancelled()
	case h.Call.Err != nil:
		return h.ownError()
	case len(h.Results) != len(h.Tasks):
		return h.wrongLength()
	}
	for i, got := range h.Results {
		if !h.holds(i) {
			rule, hint := h.whyWrong(i)
			f := kit.Faultf(rule, "%s, but result %d holds %s", h.fate(i), i, describe(got))
			f.Details = h.table(i)
			return f.WithHint(hint).At(h.Call.Returned).On(kit.Label(i))
		}
	}
	return nil
}

// emptyAndCancelled is what settled adds to the rule empty: only a bad limit is an error of Run itself.
func (h history) emptyAndCancelled() *kit.Fault {
	if !h.Stopped() || h.Call.Err == nil {
		return nil
	}
	return kit.Faultf("empty", "with no tasks and a cancelled context, Run returned %s", h.Call.Outcome()).
		WithHint("A cancellation is reported in the results, even when there are none to report it in.").
		At(h.Call.Returned)
}

func (h history) ownError() *kit.Fault {
	rule, failed := "order", h.Find((*kit.Callback).Failed) != nil
	if h.Stopped() && (!failed || h.Call.ReportsCancel(h.Call.Err)) {
		rule = "cancel"
	} else if failed {
		rule = "all-run"
	}
	return kit.Faultf(rule, "%v itself returned %s, though its limit is valid", h.Call, h.Call.Outcome()).
		WithHint("Failures and cancellations belong in the results, where the caller can tell whose they are.").
		At(h.Call.Returned)
}

func (h history) wrongLength() *kit.Fault {
	rule, reportsCancel := "order", func(r fanout.Result) bool { return h.Call.ReportsCancel(r.Err) }
	if len(h.Results) == len(h.Callbacks) && !slices.ContainsFunc(h.Results, reportsCancel) {
		rule = "cancel"
	}
	f := kit.Faultf(rule, "Run returned %s for %s",
		words.Count(len(h.Results), "result"), words.Count(len(h.Tasks), "task"))
	f.Details = h.table(min(len(h.Results), len(h.Tasks)-1))
	return f.WithHint("Every task has a result, whether it succeeded, failed or never started.").At(h.Call.Returned)
}

// holds reports whether the ith result is the outcome of the ith task.
func (h history) holds(i int) bool {
	c, got := h.Tasks[i], h.Results[i]
	switch {
	case c == nil, c.Interrupted && c.Script.OnCancel == kit.ReturnCtxErr:
		return h.Call.ReportsCancel(got.Err)
	case c.Panicked:
		return got.Err != nil
	case c.Err != nil:
		return errors.Is(got.Err, c.Err)
	}
	return got.Err == nil && got.Value == h.Value(i)
}

func (h history) whyWrong(i int) (rule, hint string) {
	for j, result := range h.Results {
		if result.Value != "" && result.Value != h.Value(j) {
			return "order", fanout.OrderHint
		}
	}
	switch c := h.Tasks[i]; {
	case c == nil:
		return "cancel", "A task that never ran must not look like one that did. It gets the context's own error."
	case c.Panicked:
		return "panic", "How does a task's panic get into its result?"
	case c.Interrupted, h.Stopped() && h.Call.ReportsCancel(h.Results[i].Err):
		return "cancel", "A task that started keeps its own outcome, whatever has become of the context."
	case c.Err != nil || h.Results[i].Err != nil:
		return "all-run", "Follow one task's error to the results. Where can it be dropped, replaced or shared?"
	}
	return "order", fanout.OrderHint
}

// fate says what became of the ith task.
func (h history) fate(i int) string {
	switch c := h.Tasks[i]; {
	case c == nil:
		return kit.Label(i) + " never started"
	case c.Panicked:
		return c.Label + " panicked"
	default:
		return c.Label + " gave " + describe(fanout.Result{Value: h.Value(i), Err: c.Err})
	}
}

func describe(r fanout.Result) string {
	if r.Err != nil {
		return words.Error(r.Err)
	}
	return fmt.Sprintf("%.20q and no error", r.Value)
}

// table sets each task's fate beside its result, for the few tasks around one.
func (h history) table(around int) []string {
	const most = 5
	rows := [][]string{{"task", "its result holds"}}
	first := max(0, min(around-most/2, len(h.Tasks)-most))
	for i := first; i < min(first+most, len(h.Tasks)); i++ {
		held := "nothing: it is missing"
		if i < len(h.Results) {
			held = describe(h.Results[i])
		}
		rows = append(rows, []string{h.fate(i), held})
	}
	return words.Table(rows)
}
