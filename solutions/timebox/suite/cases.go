package timebox

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"example.com/inflight/grader/kit"
)

const ms, us, day = time.Millisecond, time.Microsecond, 24 * time.Hour

func cases() []kit.Case[config, givesNil] {
	call, next := kit.At[givesNil](0), kit.Next[givesNil]()
	within := func(limit time.Duration, calls ...kit.Actor[givesNil]) scenario {
		return kit.Of(config{Limit: limit}, calls...)
	}
	slow := call.Runs(30 * ms)
	panicsWith := func(value any) kit.Actor[givesNil] { a := next; a.Script.Panic = value; return a }
	return []kit.Case[config, givesNil]{
		within(20*ms, call.Runs(10*ms)).For("result"),
		within(20*ms, call.Runs(10*ms).Fails()).For("result"),
		within(20*ms, call.With(true), next.With(true).Fails()).For("result"),
		// These errors are fn's own, and come with its value.
		within(20*ms, call.FailsWith(context.DeadlineExceeded), next.FailsWith(context.Canceled)).For("result"),
		within(20*ms, call.Runs(10*ms).Deadline(15*ms)).For("result"),
		within(day, call.Runs(day-3*us)).For("result"),
		within(20*ms, call, next.Fails()).For("result").As(kit.Ties),
		// The outcome of a comes while b waits for its own.
		within(20*ms, slow, next.Runs(15*ms), next.Runs(30*ms).CancelAt(45*ms)).For("result").As(kit.Teaching),

		within(10*ms, slow).For("deadline"),
		within(10*ms, slow.Deadline(20*ms)).For("deadline"),
		within(100*us, call.Runs(103*us), next.Runs(day)).For("deadline"),
		within(time.Nanosecond, slow).For("deadline"),
		within(day, call.Runs(2*day)).For("deadline"),
		within(10*ms, call.Runs(10*ms), next.Runs(5*ms)).For("deadline").As(kit.Ties),
		within(10*ms, call.Runs(10*ms).Fails()).For("deadline").As(kit.Ties),
		// However many functions were abandoned, the next one starts.
		within(ms, next.Runs(time.Minute).Times(1000)...).For("deadline").As(kit.Once),

		within(20*ms, slow.CancelAt(10*ms)).For("cancel"),
		within(20*ms, call.Cancelled(), next.Deadline(0)).For("cancel"),
		within(20*ms, slow.Deadline(10*ms)).For("cancel"),
		within(20*ms, slow.CancelAhead(10*ms), next.Runs(30*ms).CauseAt(20*ms)).For("cancel"),
		within(20*ms, slow.CancelAt(0)).For("cancel").As(kit.Ties),
		within(10*ms, call.Runs(10*ms).CancelAt(10*ms)).For("cancel").As(kit.Ties),
		within(20*ms, call.Runs(10*ms).CancelsCaller().Fails()).For("cancel").As(kit.Ties),

		within(20*ms, call.Runs(10*ms).Panics()).For("panic"),
		within(20*ms, panicsWith("text"), panicsWith(errors.New("an error")), next).For("panic"),
		within(10*ms, slow.Panics(), next.Runs(30*ms).Panics().CancelAt(15*ms)).For("panic"),
		within(10*ms, call.Runs(10*ms).Panics()).For("panic").As(kit.Ties),

		within(0, slow).For("bad-args"),
		within(-ms, call).For("bad-args"),
		kit.Of(config{Limit: 10 * ms, NilFn: true}, call).For("bad-args"),
	}
}

func generate(dice *rand.Rand) scenario {
	s := scenario{Config: config{Limit: kit.Pick(dice, 10*ms, 20*ms, 13370*us)}}
	for range 1 + dice.IntN(3) {
		a := kit.Next[givesNil]().Runs(kit.Pick(dice, 0, 5*ms, 10*ms, 20*ms, 30*ms)).With(dice.IntN(6) == 0).
			FailsWith(kit.Pick(dice, nil, nil, nil, kit.ErrOwn, kit.ErrOwn, context.Canceled, context.DeadlineExceeded))
		if dice.IntN(2) == 0 {
			a.Cancel.Kind = kit.Pick(dice, kit.ByCancel, kit.WithCause, kit.ByDeadline, kit.AheadOfDeadline)
			a.Cancel.At = kit.Pick(dice, 5*ms, 10*ms, 20*ms, 30*ms)
		}
		s = s.And(a)
	}
	return s
}
