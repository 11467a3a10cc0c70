// Package pool is the suite of the pool kata.
package pool

import (
	"cmp"
	"context"
	"slices"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/fanout"
)

// Main grades a solution's Run. T is its Task[any].
func Main[T ~fanout.Func](run func(context.Context, []T, int) ([]any, error)) {
	grade(func(ctx context.Context, tasks []fanout.Func, limit int) ([]any, error) {
		return run(ctx, fanout.Convert[T](tasks), limit)
	})
}

// grade is apart from Main, which is compiled again for each submission.
func grade(run func(context.Context, []fanout.Func, int) ([]any, error)) {
	kit.Suite[fanout.Config, struct{}]{
		Cases:    slices.Concat(fanout.Cases, cases),
		Generate: fanout.Generate,
		Work:     []kit.Work{kit.Overlaps, kit.HoldsBack},
		Drive: func(r *kit.Run, s fanout.Scenario) {
			invoke := func(ctx context.Context, tasks []fanout.Func) (func() []fanout.Result, error) {
				values, err := run(ctx, tasks, int(s.Config.Limit))
				return func() []fanout.Result { return results(values) }, err
			}
			fanout.Drive(r, s, invoke, invoke)
		},
		Check:     check,
		OnHang:    []string{"once"},
		Alone:     map[string][]string{"few-goroutines": nil},
		Allows:    fanout.Allows,
		Describe:  fanout.Describe,
		Summarise: func(h *kit.History, s fanout.Scenario) []string { return read(h, s).summary() },
	}.Main()
}

func results(values []any) []fanout.Result {
	all := make([]fanout.Result, len(values))
	for i, value := range values {
		all[i].Value, _ = value.(string)
	}
	return all
}

// history adds the rule order.
type history struct{ *fanout.History }

func read(run *kit.History, s fanout.Scenario) history {
	h := history{fanout.ReadFailingFast(run, s)}
	h.MayGiveUp = true
	return h
}

func check(run *kit.History, s fanout.Scenario) []*kit.Fault {
	h := read(run, s)
	switch {
	case h.Hung:
		return []*kit.Fault{h.StartedTwice()}
	case h.Limit < 1:
		return []*kit.Fault{h.CheckRefused(h.Call, h.Invalid())}
	}
	unasked, outlived := h.CancelledUnasked("fail-fast"), h.CheckWaitedFor(h.Call, h.Callbacks)
	failsFast := cmp.Or(unasked, h.FailsFast())
	if slices.ContainsFunc(h.Callbacks, func(c *kit.Callback) bool { return c.Panicked }) {
		return []*kit.Fault{cmp.Or(h.PanicEscaped("an error"), failsFast, outlived).As("panic")}
	}
	// Speed and results mean little unless the right tasks ran.
	starts := cmp.Or(h.StartedTwice(), unasked, h.NeverStarted())
	return append(h.CheckAlways(), failsFast, cmp.Or(h.StopsOnCancel(), h.ReportsUndone()),
		cmp.Or(starts, h.KeepsBusy()), outlived, cmp.Or(starts, outlived, h.order()))
}
