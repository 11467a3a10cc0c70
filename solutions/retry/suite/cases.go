package retry

import (
	"math"
	"math/rand/v2"
	"time"

	"example.com/inflight/grader/kit"
)

const us = time.Microsecond

var (
	of               = kit.Of[config, outcome]
	failure, success = gives(fails, bare), gives(succeeds, bare)
)

func gives(k kind, w wrapping) attempt { return attempt{Action: outcome{Kind: k, Wrapping: w}} }
func asks(delay time.Duration, w wrapping) attempt {
	return attempt{Action: outcome{Kind: asksToWait, Wrapping: w, Delay: delay}}
}

func policy(attempts int, base, most time.Duration) config {
	return config{Attempts: attempts, Base: base, Max: most}
}

// usual is a policy whose waits are of no interest.
func usual(attempts int) config { return policy(attempts, 100*ms, 5*time.Second) }

func (c config) with(j jitter) config                  { c.Jitter = j; return c }
func (c config) aheadOf(deadline time.Duration) config { c.Deadline = deadline; return c }

func (c config) ends(how kit.CancelKind, at time.Duration) config {
	c.Cancel = kit.Cancel{Kind: how, At: at}
	return c
}

// neverSleeps checks waits through Jitter's argument. The cancellation frees a solution that sits one out.
func (c config) neverSleeps() config { return c.with(flattens).ends(kit.ByCancel, time.Minute) }

var cases = []kit.Case[config, outcome]{
	of(usual(3), success.Runs(10*ms)).For("success"),
	of(policy(1, 1, 1), success).For("success"),
	of(usual(3), failure, attempt{Action: outcome{Kind: succeeds, NilValue: true}}).For("success"),
	of(usual(2), failure, success).For("success"),
	of(usual(1)).For("attempts"),
	of(usual(3)).For("attempts"),
	of(usual(2), asks(time.Second, bare), asks(time.Second, bare)).For("attempts"),
	of(usual(5), gives(failsCanceled, bare), gives(failsTimedOut, wrapped), success).For("attempts"),

	of(policy(7, 100*ms, time.Second)).For("backoff"),
	of(usual(3), failure.Runs(30*ms), failure.Runs(2*day)).For("backoff"),
	of(policy(3, 100*ms, 100*ms)).For("backoff"),
	of(policy(6, 137*us, 2193*us)).For("backoff"),
	of(policy(4, 100*ms, math.MaxInt64)).For("backoff"),
	of(policy(100, time.Second, time.Minute)).For("backoff").As(kit.Once),
	of(policy(100, 1, time.Second)).For("backoff").As(kit.Once),
	// This Base overflows to small positive waits, which a check of the sign misses.
	of(policy(70, 1<<30+1, time.Minute)).For("backoff").As(kit.Once),
	of(policy(12, day, 300*day)).For("backoff").As(kit.Once),
	of(policy(1100, ms, 4*ms)).For("backoff").As(kit.Once),
	of(policy(100, time.Second, math.MaxInt64).neverSleeps()).For("backoff").As(kit.Once),
	of(policy(70, 3, math.MaxInt64-day).neverSleeps()).For("backoff").As(kit.Once),
	of(policy(4, 200*year, 250*year).neverSleeps()).For("backoff").As(kit.Once),
	of(usual(10_000), failure, success).For("attempts").As(kit.Once),

	of(usual(4).with(halves)).For("jitter"),
	of(policy(5, 100*ms, 300*ms).with(triples)).For("jitter"),
	of(policy(5, 100*ms, 200*ms).with(varies)).For("jitter"),
	of(usual(3).with(zeroes)).For("jitter"),
	of(usual(3).with(negates)).For("jitter"),

	of(usual(3), asks(30*ms, bare), success).For("retry-after"),
	of(usual(3), asks(300*day, bare), success).For("retry-after"),
	of(usual(4), asks(137*us, bare), asks(time.Hour+1337*us, bare), success).For("retry-after"),
	of(usual(5), failure, asks(70*ms, bare)).For("retry-after"),
	of(usual(4), asks(0, bare), asks(-time.Second, bare)).For("retry-after"),
	of(usual(4), asks(70*ms, wrapped).Runs(30*ms), asks(1370*ms, joined)).For("retry-after"),
	of(usual(4).with(halves), asks(70*ms, bare)).For("retry-after"),

	of(usual(3), gives(failsForGood, bare)).For("permanent"),
	of(usual(4), failure, gives(failsForGood, wrapped)).For("permanent"),
	of(usual(3), gives(failsWithSameText, bare), success).For("permanent"),
	of(usual(3), attempt{Action: outcome{Kind: failsForGoodAndAsks, Delay: time.Second}}).For("permanent"),

	of(usual(3).ends(kit.BeforeCall, 0), success).For("cancel"),
	of(usual(1).ends(kit.ByDeadline, 0), success).For("cancel"),
	of(usual(3).ends(kit.ByCancel, 50*ms)).For("cancel"),
	of(policy(3, 100*us, ms).ends(kit.ByCancel, 20*us)).For("cancel"),
	of(usual(3).ends(kit.WithCause, 500*ms), asks(time.Hour, bare)).For("cancel"),
	of(usual(4).with(triples).ends(kit.ByCancel, 500*ms)).For("cancel"),
	of(usual(4).ends(kit.ByDeadline, 150*ms)).For("cancel"),
	of(usual(3).with(halves).ends(kit.ByDeadline, 60*ms), failure, success).For("cancel"),
	of(usual(3).ends(kit.ByDeadline, 50*ms), asks(10*ms, bare), success).For("cancel"),
	of(usual(3).ends(kit.ByDeadline, 100*ms+20*us), failure, success).For("cancel"),
	of(usual(3).ends(kit.ByCancel, 50*ms).aheadOf(80 * ms)).For("cancel"),
	of(usual(3).ends(kit.AheadOfDeadline, 50*ms)).For("cancel"),
	of(usual(3).ends(kit.ByCancel, 50*ms), failure.Runs(80*ms)).For("cancel"),
	of(usual(3).ends(kit.ByDeadline, 50*ms), failure.Runs(80*ms).Reacts(kit.Ignore, 0)).For("cancel"),
	of(usual(3).ends(kit.ByCancel, 100*ms)).For("cancel").As(kit.Ties),
	of(usual(3).with(zeroes).ends(kit.ByCancel, 50*ms), failure.Runs(50*ms).Reacts(kit.Ignore, 0)).
		For("cancel").As(kit.Ties),
	// With no wait to speak of, a select finds its timer and the context both ready.
	of(usual(3), asks(0, bare).CancelsCaller()).For("cancel").As(kit.Ties),
	of(usual(3).with(negates), failure.CancelsCaller()).For("cancel").As(kit.Ties),
	of(usual(3).ends(kit.ByCancel, 50*ms), success.Runs(time.Hour).Reacts(kit.Ignore, 0)).For("success"),
	of(usual(3).ends(kit.ByCancel, 50*ms), failure.Runs(80*ms).Reacts(kit.ReturnNil, 0)).For("success"),
	of(usual(3), failure, success.CancelsCaller()).For("success").As(kit.Ties),

	of(usual(0)).For("bad-args"),
	of(usual(-1)).For("bad-args"),
	of(policy(2, 0, time.Second)).For("bad-args"),
	of(policy(1, -ms, time.Second), success).For("bad-args"),
	of(policy(2, 100*ms, 50*ms)).For("bad-args"),
	of(policy(2, 2, 1)).For("bad-args"),
	of(policy(2, 100*ms, 0)).For("bad-args"),
	of(policy(2, 100*ms, -ms)).For("bad-args"),
	of(policy(0, 0, 0)).For("bad-args"),

	of(policy(5, 100*ms, 500*ms), failure.Runs(30*ms), failure.Runs(30*ms), asks(150*ms, bare).Runs(30*ms),
		failure.Runs(30*ms), success.Runs(30*ms)).For("retry-after").As(kit.Teaching),
}

// generate keeps most times on a coarse grid, so that cancellations tie with the ends of waits.
func generate(dice *rand.Rand) scenario {
	base := kit.Pick(dice, 10*ms, 10*ms, 20*ms, 1337*us)
	s := of(policy(1+dice.IntN(7), base, base*kit.Pick[time.Duration](dice, 1, 3, 4, 1000)))
	s.Config.Jitter = kit.Pick(dice, noJitter, noJitter, noJitter, halves, triples, zeroes, negates, varies)
	for range s.Config.Attempts {
		k := kit.Pick(dice, fails, fails, fails, fails, fails, asksToWait, asksToWait, failsCanceled, failsTimedOut)
		a := gives(k, kit.Pick(dice, bare, wrapped, joined)).Runs(kit.Pick(dice, 0, 0, 10*ms, 25*ms)).
			Reacts(kit.Pick(dice, kit.ReturnCtxErr, kit.ReturnCtxErr, kit.ReturnNil, kit.ReturnOwnErr, kit.Ignore), 0)
		a.Action.Delay = kit.Pick(dice, -10*ms, 0, 10*ms, 35*ms, time.Minute)
		a.Script.CancelsCaller = dice.IntN(25) == 0
		if dice.IntN(5) == 0 {
			a.Action.Kind = kit.Pick(dice, succeeds, succeeds, failsForGood, failsForGoodAndAsks)
		}
		s = s.And(a)
	}
	if dice.IntN(2) == 0 {
		how := kit.Pick(dice, kit.ByCancel, kit.WithCause, kit.ByDeadline, kit.AheadOfDeadline)
		s.Config = s.Config.ends(how, kit.Pick(dice, 0, 5*ms, 10*ms, 20*ms, 30*ms, 45*ms, 70*ms))
	}
	return s
}
