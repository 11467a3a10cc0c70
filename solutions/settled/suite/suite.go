// Package settled is the suite of the settled kata.
package settled

import (
	"cmp"
	"context"
	"slices"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/fanout"
)

// Main grades a solution's Run. T is its Task[any], and R its Result[any].
func Main[T ~fanout.Func, R any](
	run func(context.Context, []T, int, func(done, total int)) ([]R, error), fields func(R) (any, error),
) {
	grade(func(limit int, progress func(done, total int)) fanout.Invoke {
		return func(ctx context.Context, tasks []fanout.Func) (func() []fanout.Result, error) {
			results, err := run(ctx, fanout.Convert[T](tasks), limit, progress)
			return func() (all []fanout.Result) {
				for _, result := range results {
					value, err := fields(result)
					text, _ := value.(string)
					all = append(all, fanout.Result{Value: text, Err: err})
				}
				return all
			}, err
		}
	})
}

// grade is apart from Main, which is compiled again for each submission.
func grade(invoke func(limit int, progress func(done, total int)) fanout.Invoke) {
	kit.Suite[config, struct{}]{
		Cases:    slices.Concat(sharedCases(), cases),
		Generate: generate,
		Work:     []kit.Work{kit.Overlaps, kit.HoldsBack},
		Drive: func(r *kit.Run, s scenario) {
			limit := int(s.Config.Limit)
			fanout.Drive(r, shared(s), invoke(limit, s.Config.Progress.callback(r)), invoke(limit, nil))
		},
		Check:  check,
		OnHang: []string{"once"},
		Alone: map[string][]string{
			"few-goroutines": nil, "panic": {"limit", "order", "all-run", "cancel", "progress", "no-leaks"},
		},
		Allows:    func(s scenario) bool { return fanout.Allows(shared(s)) },
		Describe:  func(s scenario) string { return fanout.Describe(shared(s)) + s.Config.Progress.String() },
		Summarise: func(h *kit.History, s scenario) []string { return read(h, s).table(0) },
	}.Main()
}

// history has the rules of a call with an outcome for each of its tasks.
type history struct {
	*fanout.History
	progress
	reports []kit.Entry[report]
}

func read(h *kit.History, s scenario) history {
	return history{fanout.Read(h, shared(s)), s.Config.Progress, kit.Records[report](h)}
}

func check(run *kit.History, s scenario) []*kit.Fault {
	h := read(run, s)
	switch {
	case h.Hung:
		return []*kit.Fault{h.StartedTwice()}
	case h.Limit < 1:
		return []*kit.Fault{cmp.Or(h.CheckRefused(h.Call, h.Invalid()), h.reportsNothing())}
	}
	twice, halted, outlived := h.StartedTwice(), h.halted(), h.CheckWaitedFor(h.Call, h.Callbacks)
	unasked := h.CancelledUnasked("all-run").
		WithHint("Only the caller may cancel a task. What else can end the context that the tasks get?")
	// Speed and results mean little unless the right tasks ran, and the call returned after them.
	starts := cmp.Or(twice, unasked, halted, h.NeverStarted())
	returns := cmp.Or(h.PanicEscaped("an error in its result"), outlived)
	return append(h.CheckAlways(), unasked, h.StopsOnCancel(), outlived, cmp.Or(returns, starts, h.outcomes()),
		cmp.Or(twice, halted), cmp.Or(starts, h.keepsBusy()), cmp.Or(returns, twice, h.reportsProgress()))
}
