package hedge

import (
	"context"
	"math/rand/v2"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/tasks"
)

const ms, µs = time.Millisecond, time.Microsecond

func wins(after time.Duration) try  { return kit.At[struct{}](0).Runs(after) }
func fails(after time.Duration) try { return wins(after).Fails() }

// failTogether makes n tries that fail in one instant, if they start 10ms apart.
func failTogether(n int) (all []try) {
	for i := range n {
		all = append(all, fails(time.Duration(n-i)*10*ms-7*ms))
	}
	return all
}

func cases() []kit.Case[config, struct{}] {
	of := kit.Of[config, struct{}]
	ends := func(kind kit.CancelKind, at time.Duration) config {
		return config{delay: 10 * ms, Cancel: kit.Cancel{Kind: kind, At: at}}
	}
	lingering := func(c config) config { c.Lingers = true; return c }
	var (
		plain, together = config{delay: 10 * ms}, config{}
		slow            = wins(80 * ms)
		stubborn        = slow.Reacts(kit.Ignore, 0)
		// These answer a cancellation with nil, and with an error that does not mention it.
		yielding, protesting = slow.Reacts(kit.ReturnNil, 0), slow.Reacts(kit.ReturnOwnErr, 0)
	)
	return []kit.Case[config, struct{}]{
		of(plain, slow, slow, wins(5*ms)).For("stagger"),
		of(plain, fails(4*ms), slow, slow, slow).For("stagger"),
		// The try that fails is not the newest.
		of(plain, fails(13*ms), slow, slow, slow).For("stagger"),
		of(plain, fails(10*ms-10*µs), fails(10*ms+10*µs), slow, slow, slow).For("stagger"),
		of(plain, fails(0), fails(0), slow, slow).For("stagger").As(kit.Ties),
		of(plain, fails(10*ms), slow, slow, slow).For("stagger").As(kit.Ties),
		of(plain, slow, fails(0), slow, slow).For("stagger").As(kit.Ties),
		of(plain, fails(15*ms), fails(5*ms), slow, slow, slow).For("stagger").As(kit.Ties),
		of(plain, failTogether(4)...).And(slow.Times(5)...).For("stagger"),
		of(together, slow, fails(0), wins(5*ms)).For("stagger").As(kit.Ties),
		of(config{delay: 100 * µs}, slow, fails(50*µs), slow, wins(ms)).For("stagger").As(kit.Once),
		of(config{delay: 24 * time.Hour}, wins(99*time.Hour), fails(time.Hour), wins(24*time.Hour)).
			For("stagger").As(kit.Once),
		of(plain, failTogether(300)...).And(slow.Times(301)...).For("stagger").As(kit.Once),
		of(together, slow.Times(999)...).And(wins(5 * ms)).For("stagger").As(kit.Once),

		of(lingering(plain), wins(5*ms), stubborn, stubborn).For("once"),
		of(lingering(plain), stubborn, wins(10*ms), stubborn, stubborn).For("once").As(kit.Ties),
		of(lingering(plain), slow.Reacts(kit.ReturnOwnErr, 3*ms), wins(2*ms), stubborn).For("once"),
		of(lingering(ends(kit.ByCancel, 5*ms)), slow.Reacts(kit.ReturnCtxErr, 3*ms), stubborn).For("once"),

		of(plain, wins(5*ms)).For("first"),
		of(plain, wins(0), slow).For("first"),
		of(plain, wins(13*ms), stubborn, slow).For("first"),
		of(plain, wins(35*ms), fails(2*ms), fails(2*ms)).For("first"),
		of(config{delay: 10 * ms, NilValues: true}, fails(2*ms), wins(2*ms), slow).For("first"),
		of(plain, wins(15*ms), wins(5*ms)).For("first").As(kit.Ties),
		of(plain, wins(15*ms), fails(5*ms)).For("first").As(kit.Ties),
		of(together, wins(0), fails(0)).For("first").As(kit.Ties),
		of(together, protesting, wins(5*ms), yielding).For("losers").As(kit.Ties),
		of(plain, stubborn, slow.Reacts(kit.ReturnCtxErr, 7*ms), wins(5*ms)).For("losers"),

		of(plain, fails(5*ms)).For("all-fail"),
		of(plain, fails(50*ms), fails(2*ms), fails(15*ms)).For("all-fail"),
		of(plain, wins(2*ms).FailsWith(context.Canceled), wins(2*ms).FailsWith(context.DeadlineExceeded),
			wins(2*ms).FailsWith(tasks.ErrWrapsEOF)).
			And(wins(2 * ms).FailsWith(tasks.ErrList).Times(2)...).For("all-fail"),
		of(plain, fails(10*ms), fails(0)).For("all-fail").As(kit.Ties),
		of(together, fails(5*ms), fails(5*ms)).For("all-fail").As(kit.Ties),
		of(config{delay: ms}, fails(300*ms+500*µs).Times(1000)...).For("all-fail").As(kit.Once),

		of(ends(kit.BeforeCall, 0), wins(0), slow).For("cancel").As(kit.Ties),
		of(config{Cancel: kit.Cancel{Kind: kit.BeforeCall}}, wins(0)).For("cancel"),
		of(ends(kit.ByCancel, 15*ms), stubborn, stubborn, stubborn).For("cancel"),
		of(ends(kit.WithCause, 25*ms), stubborn, protesting).For("cancel"),
		of(ends(kit.ByDeadline, 15*ms), stubborn, slow, slow).For("cancel"),
		of(ends(kit.ByDeadline, 8*ms), fails(2*ms), wins(2*ms)).For("cancel"),
		of(ends(kit.AheadOfDeadline, 15*ms), stubborn, yielding, slow).For("cancel"),
		of(ends(kit.ByCancel, 5*ms), protesting, stubborn, stubborn).For("cancel").As(kit.Ties),
		of(ends(kit.ByDeadline, 10*ms), wins(10*ms), protesting).For("cancel").As(kit.Ties),
		of(plain, fails(5*ms).CancelsCaller(), protesting, stubborn).For("cancel").As(kit.Ties),

		of(config{delay: time.Hour}, wins(5*ms), slow, slow).For("no-leaks"),
		of(config{delay: 10 * ms, NoTries: true}).For("bad-args"),
		of(config{delay: -time.Nanosecond}, wins(0)).For("bad-args"),

		of(config{delay: 30 * ms}, wins(200*ms), fails(10*ms), wins(50*ms), wins(60*ms), wins(10*ms)).
			For("stagger").As(kit.Teaching),
	}
}

// generate keeps to a coarse grid, so that outcomes often tie with each other, the delay and the cancellation.
func generate(dice *rand.Rand) scenario {
	_, cancel, tries := tasks.Random[struct{}](dice)
	for i, t := range tries {
		// Most tries must fail or be slow, or the later ones would never start.
		if t.Script.Err == nil {
			tries[i] = kit.Pick(dice, t, t.Fails(), t.Runs(t.Script.Takes+20*ms))
		}
	}
	delay := kit.Pick(dice, 0, 5*ms, 10*ms, 10*ms, 20*ms)
	return kit.Of(config{delay: delay, Cancel: cancel, Lingers: dice.IntN(2) == 0}, tries...)
}
