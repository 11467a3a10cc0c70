package pool

import (
	"context"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/fanout"
	"example.com/inflight/solutions/internal/tasks"
)

const ms = time.Millisecond

var (
	inOrder, plain  = fanout.InStartOrder, fanout.Plain
	lasts, stubborn = fanout.Lasts, fanout.Stubborn

	quick, slow = lasts(10 * ms), lasts(80 * ms)
	fails       = quick.Fails()
	// These answer a cancellation with nil, and with an error that does not mention it.
	yielding, protesting = slow.Reacts(kit.ReturnNil, 0), slow.Reacts(kit.ReturnOwnErr, 0)
)

var cases = []kit.Case[fanout.Config, struct{}]{
	kit.Of(fanout.Config{Limit: 2, NilValues: true}, plain(4)...).For("order"),
	kit.Of(fanout.Config{Limit: 2, Again: true}, plain(3)...).For("isolated"),
	inOrder(2, slow, fails, quick, quick).For("fail-fast").As(kit.Ties),
	inOrder(1, fails, quick, quick).For("fail-fast").As(kit.Ties),
	// A task that fails at once does so before the next select, which then has both a slot and a stop ready.
	inOrder(1, lasts(0).Fails(), quick, quick).For("fail-fast").As(kit.Ties),
	inOrder(2, fails, fails, quick, quick).For("fail-fast").As(kit.Ties),
	// One failure stops two others, whose own errors then race to replace it.
	inOrder(3, slow, slow, fails).For("fail-fast").As(kit.Ties),
	// A task that answers its cancellation with nil frees a slot, and gives its worker no reason to stop.
	inOrder(2, yielding, fails).And(plain(3)...).For("fail-fast").As(kit.Ties),
	inOrder(5, yielding, yielding, yielding, stubborn(30*ms), fails).And(plain(20)...).For("fail-fast"),
	inOrder(2, quick, quick, fails).For("fail-fast"),
	inOrder(5, stubborn(10*ms).Fails().Times(5)...).For("fail-fast"),
	inOrder(2, stubborn(30*ms).Fails(), fails).For("fail-fast"),
	inOrder(2, protesting, quick.FailsWith(context.Canceled), quick).For("fail-fast"),
	inOrder(2, protesting, quick.FailsWith(context.DeadlineExceeded), quick).For("fail-fast"),
	inOrder(2, slow, quick.FailsWith(tasks.ErrWrapsEOF), quick).For("fail-fast"),
	inOrder(2, stubborn(10*ms).FailsWith(tasks.ErrList).Times(3)...).For("fail-fast"),
	inOrder(3, lasts(50*ms).Reacts(kit.ReturnCtxErr, 20*ms), stubborn(time.Hour), fails, quick).For("no-leaks"),
	kit.Of(fanout.Cancelled(2, kit.ByCancel, 20*ms), stubborn(time.Hour), fails, quick).For("no-leaks"),
	inOrder(150, fails.Times(300)...).For("fail-fast").As(kit.Once),

	inOrder(2, slow, quick.Panics(), quick).For("panic").As(kit.Ties),
	inOrder(1, fanout.PanicsInRuntime(0)).For("panic"),
	inOrder(2, stubborn(30*ms).Panics(), fails).For("panic"),

	fanout.Listed(2, fanout.Uploads...).For("keeps-busy").As(kit.Teaching),
}
