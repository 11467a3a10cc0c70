// Package settled is the hidden suite of the settled kata.
package settled

import (
	"context"
	"slices"

	"example.com/inflight/grader/sim"
	fanout "example.com/inflight/solutions/internal/simfanout"
)

// Result is a solution's Result, with its value as text.
type Result struct {
	Value string
	Err   error
}

// Main grades a solution's Run. T is its Task[any], and R its Result[any].
func Main[T ~func(context.Context) (any, error), R any](
	run func(context.Context, []T, int, func(done, total int)) ([]R, error), read func(R) (any, error),
) {
	serve(func(r *sim.Run, s scenario, seen *seen) {
		tasks, progress := fanout.AnyFuncs[T](r, s.Scenario), s.progress(r, seen)
		seen.instance = r.Instance
		var results []R
		readAll := func() (all []Result) {
			for _, result := range results {
				value, err := read(result)
				all = append(all, Result{fanout.Text(value), err})
			}
			return all
		}
		_ = r.Call(s.Plan("Run"), func(ctx context.Context) (err error) {
			results, err = run(ctx, tasks, s.Limit, progress)
			seen.results = readAll()
			return err
		})
		if s.Again {
			fanout.CallAgain(r, s.Scenario, func(ctx context.Context, tasks []T) { _, _ = run(ctx, tasks, s.Limit, nil) })
			seen.later = readAll()
		}
	})
}

type seen struct {
	instance int
	results  []Result
	reports  sim.Log[report]
	// later is what the same slice held after a second call.
	later []Result
}

type trace = sim.Trace[scenario, seen]

// run is a trace, seen as one call over a list of tasks.
type run struct {
	fanout.Run
	*seen
	scenario scenario
}

func view(t trace) run {
	call := fanout.Run{History: t.History, Call: t.Calls[0], Limit: t.Scenario.Limit, Tasks: len(t.Scenario.Tasks)}
	return run{Run: call, seen: t.Seen, scenario: t.Scenario}
}

func rule(name string, check func(run) *sim.Violation) sim.Rule[scenario, seen] {
	return sim.Rule[scenario, seen]{Name: name, Check: func(t trace) *sim.Violation { return check(view(t)) }}
}

// outcomeRule is a rule that may be to blame for what Run returned.
func outcomeRule(name string) sim.Rule[scenario, seen] {
	return rule(name, func(r run) *sim.Violation {
		if blamed, v := r.wrongOutcome(); blamed == name {
			return v
		}
		return nil
	})
}

var rules = []sim.Rule[scenario, seen]{
	rule("limit", run.KeepsLimit),
	rule("keeps-busy", run.keepsBusy),
	outcomeRule("order"),
	rule("empty", run.empty),
	{Name: "once", Check: func(t trace) *sim.Violation { return view(t).once() }, OnHang: true},
	rule("all-run", run.allRun), outcomeRule("all-run"),
	rule("panic", run.recovers), outcomeRule("panic"),
	rule("cancel", run.StopsOnCancel), outcomeRule("cancel"),
	rule("progress", run.reportsProgress),
	rule("no-leaks", run.Waits),
	rule("isolated", run.keepsResults),
	rule("bad-args", run.badLimit),
	rule("few-goroutines", run.FewGoroutines),
}

// serve is apart from Main, which is compiled again for each submission.
func serve(drive func(*sim.Run, scenario, *seen)) {
	suite := sim.Suite[scenario, seen]{
		Named:     slices.Concat(common(), scenarios),
		Generate:  generate,
		Teaching:  teaching,
		Drive:     drive,
		Rules:     rules,
		Backlog:   scenario.Labels,
		Summarise: func(t trace) []string { return view(t).table(0) },
	}
	suite.Main()
}
