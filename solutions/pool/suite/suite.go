// Package pool is the hidden suite of the pool kata.
package pool

import (
	"context"
	"fmt"
	"slices"
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/solutions/internal/fanout"
)

// Main grades a solution's Run. T is its Task[any].
func Main[T ~func(context.Context) (any, error)](run func(context.Context, []T, int) ([]any, error)) {
	serve(func(r *sim.Run, s fanout.Scenario, seen *seen) {
		tasks := fanout.AnyFuncs[T](r, s)
		seen.instance = r.Instance
		var results []any
		err := r.Call(s.Plan("Run"), func(ctx context.Context) (err error) {
			if results, err = run(ctx, tasks, s.Limit); err == nil {
				seen.results = texts(results)
			}
			return err
		})
		if s.Again && err == nil {
			fanout.CallAgain(r, s, func(ctx context.Context, tasks []T) { _, _ = run(ctx, tasks, s.Limit) })
			seen.later = texts(results)
		}
	})
}

type seen struct {
	instance int
	results  []string
	// later is what the same slice held after a second call.
	later []string
}

func texts(values []any) []string {
	all := make([]string, len(values))
	for i, value := range values {
		all[i] = fanout.Text(value)
	}
	return all
}

type (
	trace = sim.Trace[fanout.Scenario, seen]
	rule  = sim.Rule[fanout.Scenario, seen]
	task  = fanout.Task
)

const ms = time.Millisecond

func view(t trace) fanout.Run {
	return fanout.Run{History: t.History, Call: t.Calls[0], Limit: t.Scenario.Limit, Tasks: len(t.Scenario.Tasks), FailsFast: true}
}

func shared(check func(fanout.Run) *sim.Violation) func(trace) *sim.Violation {
	return func(t trace) *sim.Violation { return check(view(t)) }
}

var rules = []rule{
	{Name: "limit", Check: shared(fanout.Run.KeepsLimit)},
	{Name: "keeps-busy", Check: shared(fanout.Run.KeepsBusy)},
	{Name: "order", Check: func(t trace) *sim.Violation {
		return view(t).Results(t.Seen.results, func(i int) string { return t.Scenario.Value(t.Seen.instance, i) })
	}},
	{Name: "empty", Check: func(t trace) *sim.Violation { return view(t).Empty(len(t.Seen.results)) }},
	{Name: "once", Check: shared(fanout.Run.Once), OnHang: true},
	{Name: "fail-fast", Check: shared(fanout.Run.FailFast)},
	{Name: "cancel", Check: shared(fanout.Run.Cancel)},
	{Name: "no-leaks", Check: shared(fanout.Run.Waits)},
	{Name: "isolated", Check: func(t trace) *sim.Violation { return fanout.Kept(t.Seen.results, t.Seen.later) }},
	{Name: "bad-args", Check: shared(fanout.Run.BadLimit)},
	{Name: "panic", Check: shared(fanout.Run.Recovers)},
	{Name: "few-goroutines", Check: shared(fanout.Run.FewGoroutines)},
}

func fails(after time.Duration) task { return task{Takes: after, Ending: fanout.Fail} }

// These succeed in spite of a cancellation: one at once, and one in its own time.
var (
	yielding = task{Takes: 80 * ms, OnCancel: sim.ReturnNil}
	stubborn = task{Takes: 30 * ms, OnCancel: sim.Ignore}
)

// ranked is a scenario whose tasks behave in their order of starting.
func ranked(limit int, tasks ...task) fanout.Scenario {
	return fanout.Scenario{Limit: limit, Tasks: tasks, ByRank: true}
}

var scenarios = []sim.Named[fanout.Scenario]{
	{For: "order", Scenario: fanout.Scenario{Limit: 2, Tasks: fanout.Then(4), NilValues: true}},
	{For: "isolated", Scenario: fanout.Scenario{Limit: 2, Tasks: fanout.Then(3), Again: true}},
	{For: "fail-fast", Ties: true, Scenario: ranked(2, fanout.Then(2, task{Takes: 80 * ms}, fails(10*ms))...)},
	{For: "fail-fast", Ties: true, Scenario: ranked(1, fanout.Then(2, fails(10*ms))...)},
	// A task that fails at once does so before the next select, which then has both a slot and a stop ready.
	{For: "fail-fast", Ties: true, Scenario: ranked(1, fanout.Then(2, fails(0))...)},
	{For: "fail-fast", Ties: true, Scenario: ranked(2, fanout.Then(2, fails(10*ms), fails(10*ms))...)},
	// One failure stops two others, whose own errors then race to replace it.
	{For: "fail-fast", Ties: true, Scenario: ranked(3, task{Takes: 80 * ms}, task{Takes: 80 * ms}, fails(10*ms))},
	// A task that answers its cancellation with nil frees a slot, and gives its worker no reason to stop.
	{For: "fail-fast", Ties: true, Scenario: ranked(2, fanout.Then(3, yielding, fails(10*ms))...)},
	{For: "fail-fast", Scenario: ranked(5, fanout.Then(20, yielding, yielding, yielding, stubborn, fails(10*ms))...)},
	{For: "fail-fast", Scenario: ranked(2, task{Takes: 10 * ms}, task{Takes: 10 * ms}, fails(10*ms))},
	{For: "fail-fast", Scenario: ranked(5, slices.Repeat([]task{{Takes: 10 * ms, Ending: fanout.Fail, OnCancel: sim.Ignore}}, 5)...)},
	{For: "fail-fast", Scenario: ranked(2, task{Takes: 30 * ms, Ending: fanout.Fail, OnCancel: sim.Ignore}, fails(10*ms))},
	{For: "fail-fast", Scenario: ranked(2, fanout.Then(1, task{Takes: 80 * ms, OnCancel: sim.ReturnOwnErr}, task{Takes: 10 * ms, Ending: fanout.FailCanceled})...)},
	{For: "fail-fast", Scenario: ranked(2, fanout.Then(1, task{Takes: 80 * ms, OnCancel: sim.ReturnOwnErr}, task{Takes: 10 * ms, Ending: fanout.FailTimedOut})...)},
	{For: "fail-fast", Scenario: ranked(2, fanout.Then(1, task{Takes: 80 * ms}, task{Takes: 10 * ms, Ending: fanout.FailWrapped})...)},
	{For: "fail-fast", Scenario: ranked(2, slices.Repeat([]task{{Takes: 10 * ms, Ending: fanout.FailWithList, OnCancel: sim.Ignore}}, 3)...)},
	{For: "no-leaks", Scenario: ranked(3, fanout.Then(1, task{Takes: 50 * ms, Cleanup: 20 * ms}, task{Takes: time.Hour, OnCancel: sim.Ignore}, fails(10*ms))...)},
	{For: "no-leaks", Scenario: fanout.Scenario{Limit: 2, ByRank: true, Cancel: sim.Cancel{Kind: sim.Plain, At: 20 * ms},
		Tasks: fanout.Then(1, task{Takes: time.Hour, OnCancel: sim.Ignore}, fails(10*ms))}},
	{For: "fail-fast", Large: true, Scenario: ranked(150, slices.Repeat([]task{fails(10 * ms)}, 300)...)},

	{For: "panic", Only: true, Ties: true, Scenario: ranked(2, fanout.Then(1, task{Takes: 80 * ms}, task{Takes: 10 * ms, Ending: fanout.Panic})...)},
	{For: "panic", Only: true, Scenario: ranked(1, task{Ending: fanout.PanicInRuntime})},
	{For: "panic", Only: true, Scenario: ranked(2, task{Takes: 30 * ms, Ending: fanout.Panic, OnCancel: sim.Ignore}, fails(10*ms))},
}

// serve is apart from Main, which is compiled again for each submission.
func serve(drive func(*sim.Run, fanout.Scenario, *seen)) {
	suite := sim.Suite[fanout.Scenario, seen]{
		Named:    slices.Concat(fanout.Common, scenarios),
		Generate: fanout.Generate,
		Teaching: fanout.Uploads,
		Drive:    drive,
		Rules:    rules,
		Backlog:  fanout.Scenario.Labels,
		Summarise: func(t trace) []string {
			if !slices.IsSorted(t.Seen.results) || len(t.Seen.results) != len(t.Scenario.Tasks) {
				return []string{fmt.Sprintf("results %.12q", t.Seen.results)}
			}
			return []string{fmt.Sprintf("results %q, in input order", t.Seen.results)}
		},
	}
	suite.Main()
}
