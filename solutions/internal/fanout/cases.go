package fanout

import (
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/tasks"
)

const ms = time.Millisecond

// Lasts is a task that succeeds after a time, unless it is cancelled.
func Lasts(takes time.Duration) Task { return Task{}.Runs(takes) }

// Stubborn is a task that succeeds after a time, and ignores its context.
func Stubborn(takes time.Duration) Task { return Lasts(takes).Reacts(kit.Ignore, 0) }

// Plain is n tasks that succeed after 10ms.
func Plain(n int) []Task { return Lasts(10 * ms).Times(n) }

// PanicsInRuntime is a task that panics with a runtime.Error, which a recovery must not treat as special.
func PanicsInRuntime(after time.Duration) (task Task) {
	task = Lasts(after)
	defer func() { task.Script.Panic = recover() }()
	_ = any(after).(string)
	return task
}

// Cancelled is a Config whose context ends, and whose scripts go to the tasks in their order of starting.
func Cancelled(limit kit.Limit, kind kit.CancelKind, at time.Duration) Config {
	return Config{Limit: limit, Cancel: kit.Cancel{Kind: kind, At: at}, InStartOrder: true}
}

// Listed is a scenario in which each task has its own script.
func Listed(limit kit.Limit, all ...Task) Scenario { return kit.Of(Config{Limit: limit}, all...) }

// InStartOrder is a scenario whose scripts go to the tasks in their order of starting.
func InStartOrder(limit kit.Limit, all ...Task) Scenario {
	return kit.Of(Config{Limit: limit, InStartOrder: true}, all...)
}

// Uploads has one slow task hold a slot, while four quick ones share the other.
var Uploads = tasks.Lasting[struct{}](80, 10, 20, 10, 10)

// Cases test the rules that pool and settled share.
var Cases = []kit.Case[Config, struct{}]{
	Listed(3, Lasts(30*ms), Lasts(20*ms), Lasts(10*ms)).For("order"),
	InStartOrder(2, Uploads...).For("keeps-busy"),
	Listed(8, Lasts(13370*time.Microsecond), Lasts(48*time.Hour), Lasts(7*ms)).For("keeps-busy"),
	Listed(1, Lasts(10*ms), Lasts(0), Lasts(20*ms)).For("limit"),
	Listed(2, Plain(5)...).For("limit").As(kit.Ties),
	Listed(3, Plain(3)...).For("no-leaks").As(kit.Ties),
	Listed(2, Lasts(0).Times(4)...).For("once").As(kit.Ties),
	Listed(2).For("empty"),
	InStartOrder(1).For("empty"),

	kit.Of(Cancelled(2, kit.BeforeCall, 0), Plain(3)...).For("cancel"),
	kit.Of(Cancelled(1, kit.BeforeCall, 0), Plain(1)...).For("cancel"),
	kit.Of(Cancelled(2, kit.ByDeadline, 0), Plain(2)...).For("cancel"),
	kit.Of(Cancelled(2, kit.AheadOfDeadline, 5*ms), Plain(4)...).For("cancel").As(kit.Ties),
	kit.Of(Cancelled(2, kit.ByDeadline, 15*ms), Plain(5)...).For("cancel"),
	// Two slots come free as ctx is cancelled, and neither task gives an error that would stop its worker.
	kit.Of(Cancelled(2, kit.WithCause, 10*ms), Stubborn(10*ms), Lasts(20*ms).Reacts(kit.ReturnNil, 0)).
		And(Plain(3)...).For("cancel").As(kit.Ties),
	kit.Of(Cancelled(1, kit.ByDeadline, 5*ms), Lasts(10*ms).Reacts(kit.ReturnNil, 0), Lasts(10*ms)).For("cancel"),
	InStartOrder(1, Lasts(10*ms).CancelsCaller()).And(Plain(2)...).For("cancel"),
	InStartOrder(1, Lasts(0).CancelsCaller()).And(Plain(2)...).For("cancel").As(kit.Ties),
	kit.Of(Cancelled(2, kit.ByCancel, 5*ms), Stubborn(time.Hour), Lasts(10*ms).Reacts(kit.ReturnCtxErr, 20*ms)).
		And(Plain(2)...).For("no-leaks"),

	Listed(0, Plain(2)...).For("bad-args"),
	Listed(-1, Plain(1)...).For("bad-args"),

	// A wide limit finds a hidden cap, and a long list a buffer that was assumed to be enough.
	Listed(300, Plain(310)...).For("keeps-busy").As(kit.Once),
	Listed(10_000, Plain(10_000)...).For("keeps-busy").As(kit.Once),
	Listed(2, Lasts(0).Times(10_000)...).For("once").As(kit.Once),
	Listed(2, Plain(60)...).For("few-goroutines").As(kit.Once),
	Listed(200, Plain(3)...).For("few-goroutines").As(kit.Once),
}
