package settled

import (
	"context"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/fanout"
	"example.com/inflight/solutions/internal/tasks"
)

// sharedCases are pool's too. The longest go without progress, which would double their cost.
func sharedCases() (all []kit.Case[config, struct{}]) {
	for _, c := range fanout.Cases {
		all = append(all, with(progress{Nil: len(c.Scenario.Actors) >= 1000}, c.Scenario).For(c.Rule).As(c.Kind))
	}
	return all
}

var (
	listed, inOrder        = fanout.Listed, fanout.InStartOrder
	lasts, stubborn, plain = fanout.Lasts, fanout.Stubborn, fanout.Plain

	quick         = lasts(10 * ms)
	instant, none = progress{}, progress{Nil: true}
)

func fails(after time.Duration) fanout.Task { return lasts(after).Fails() }
func slow(takes time.Duration) progress     { return progress{Takes: takes} }

func cancelled(limit kit.Limit, kind kit.CancelKind, at time.Duration, all ...fanout.Task) fanout.Scenario {
	return kit.Of(fanout.Cancelled(limit, kind, at), all...)
}

var cases = []kit.Case[config, struct{}]{
	with(instant, listed(3, quick, fails(10*ms), quick)).For("order"),
	with(none, kit.Of(fanout.Config{Limit: 2, NilValues: true}, plain(4)...)).For("order"),
	with(none, kit.Of(fanout.Config{Limit: 2, Again: true}, plain(3)...)).For("isolated"),
	with(instant, fanout.Scenario{Config: fanout.Config{Limit: 2, Cancel: kit.Cancel{Kind: kit.BeforeCall}}}).
		For("empty"),
	with(instant, inOrder(2, lasts(80*ms), fails(10*ms), quick, quick)).For("all-run"),
	with(instant, inOrder(1, fails(10*ms), quick, quick)).For("all-run"),
	with(instant, listed(2, fails(30*ms), fails(10*ms), fails(10*ms), fails(0), fails(20*ms))).For("all-run"),
	with(instant, inOrder(2, lasts(80*ms), quick.FailsWith(context.Canceled), quick, quick)).For("all-run"),
	with(instant, inOrder(1, lasts(0).FailsWith(context.DeadlineExceeded), lasts(0).FailsWith(tasks.ErrWrapsEOF),
		lasts(0).FailsWith(tasks.ErrList), quick)).For("all-run"),

	with(none, listed(2, fails(20*ms), quick, quick)).For("progress"),
	with(slow(20*ms), listed(3, quick, lasts(15*ms), lasts(20*ms), quick)).For("progress"),
	with(instant, listed(3, fails(10*ms), quick, quick, quick)).For("progress").As(kit.Ties),
	with(slow(time.Hour), listed(2, lasts(ms).Times(20)...)).For("progress"),
	with(slow(time.Hour), cancelled(2, kit.ByCancel, 15*ms, plain(5)...)).For("progress"),

	with(none, cancelled(2, kit.BeforeCall, 0, plain(3)...)).For("cancel"),
	with(slow(10*ms), cancelled(1, kit.ByCancel, 15*ms, plain(3)...)).For("cancel"),
	// Neither a zero result nor a context error shows that a task never started.
	with(instant, kit.Of(fanout.Config{Limit: 2, NilValues: true, Cancel: kit.Cancel{Kind: kit.ByCancel, At: 25 * ms}},
		plain(7)...)).For("cancel"),
	with(instant, cancelled(1, kit.ByDeadline, 5*ms, lasts(0).FailsWith(context.Canceled), quick, quick)).For("cancel"),
	with(instant, cancelled(3, kit.ByCancel, 10*ms, lasts(5*ms), fails(5*ms), lasts(30*ms).Reacts(kit.ReturnOwnErr, 0),
		stubborn(30*ms).Fails(), stubborn(30*ms), quick)).For("cancel"),

	with(instant, inOrder(1, quick.Panics(), quick, quick)).For("panic"),
	with(instant, inOrder(2, quick.Panics()).And(plain(4)...)).For("panic").As(kit.Ties),
	with(instant, listed(3, lasts(30*ms), fanout.PanicsInRuntime(10*ms), fails(20*ms))).For("panic"),
	with(none, listed(2, lasts(0).Panics().Times(5)...)).For("panic"),
	with(instant, cancelled(1, kit.ByCancel, 5*ms, stubborn(10*ms).Panics(), quick)).For("panic"),

	with(instant, listed(2, lasts(50*ms), fails(10*ms), lasts(20*ms), quick)).For("all-run").As(kit.Teaching),

	with(instant, listed(100, fails(10*ms).Times(200)...)).For("all-run").As(kit.Once),
	// Every task can end before the first report has, which overflows a backlog of fixed size.
	with(slow(ms), listed(2, lasts(0).Times(1100)...)).For("progress").As(kit.Once),
	with(instant, listed(10_000, lasts(30*ms), lasts(20*ms), quick)).For("keeps-busy").As(kit.Once),
}
