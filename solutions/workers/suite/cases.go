package workers

import (
	"math/rand/v2"
	"time"

	"example.com/inflight/grader/kit"
)

const ms = time.Millisecond

func stop(at time.Duration) kit.Actor[action] { return kit.At[action](at).With(shutdown) }

// of makes a scenario. If no Shutdown is sure to come, it adds one when all else is over.
func of(workers, backlog int, actors ...kit.Actor[action]) scenario {
	s := kit.Of(config{workers, backlog}, actors...)
	if s.Config.Invalid() == "" && !shutsDown(s) {
		return s.And(stop(100 * ms))
	}
	return s
}

// flood has one caller submit so many jobs in turn, the first of which takes 10ms. Then others come all at once.
// It fills one slice in place, since each process builds every case and copies of this size are slow.
func flood(workers, backlog, jobs int, takes time.Duration, others int) scenario {
	all := kit.Next[action]().Runs(takes).Times(jobs + others + 1)
	all[0], all[jobs+others] = all[0].Runs(10*ms), stop(100*ms)
	for i := range others {
		all[jobs+i] = kit.At[action](ms)
	}
	return of(workers, backlog, all...)
}

func cases() []kit.Case[config, action] {
	at, next := kit.At[action], kit.Next[action]().Runs(10*ms)
	job := func(arrival time.Duration) kit.Actor[action] { return at(arrival).Runs(10 * ms) }
	stubborn, parent := at(0).Runs(50*ms).Reacts(kit.Ignore, 0), job(0).With(submitParent)
	const most, mostWaiting = 10_000, 1000

	return []kit.Case[config, action]{
		of(1, 1, job(0), job(20*ms)).For("once"),
		of(1, 2, job(0).Every(ms, 3)...).For("limit"),
		of(2, 1, job(0).Times(4)...).For("limit"),
		of(2, 3, at(0).Runs(80*ms), job(ms), at(2*ms).Runs(13370*time.Microsecond), job(3*ms), job(4*ms)).
			For("keeps-busy"),
		// Neither a long job nor a long rest changes anything.
		of(2, 0, at(0).Runs(24*time.Hour), job(time.Hour), job(48*time.Hour), job(48*time.Hour), stop(49*time.Hour)).
			For("keeps-busy"),
		// A job arrives just as the worker finds nothing to do.
		of(1, 1, job(0), job(10*ms)).For("keeps-busy").As(kit.Ties),
		of(1, 2, job(0).Every(ms, 5)...).For("backlog"),
		of(1, 0, at(0).Runs(24*time.Hour), job(ms), stop(25*time.Hour)).For("backlog"),
		of(1, 1, job(0).Times(3)...).For("backlog").As(kit.Ties),
		of(2, 1, parent, at(0).Runs(50*ms), job(ms).With(submitParent)).For("backlog"),
		of(1, 1, job(0), job(2*ms), job(4*ms), job(12*ms), stop(16*ms), job(24*ms)).For("drain").As(kit.Teaching),

		of(2, 2, stop(0), next, next, next, job(ms)).For("closed"),
		of(1, 0, at(0).Runs(50*ms), job(ms), job(2*ms), stop(5*ms), job(6*ms)).For("closed"),
		of(2, 2, job(0), stop(ms), job(2*ms), job(3*ms), job(4*ms)).For("closed"),
		of(1, 1, job(0), stop(0)).For("closed").As(kit.Ties),
		of(1, 0, job(0), job(ms), stop(10*ms)).For("closed").As(kit.Ties),
		// A Shutdown that returns at once has still closed the pool, even if another is under way.
		of(1, 1, stop(0), stop(0).Cancelled(), next).For("closed").As(kit.Ties),
		// A job's own Submit comes during the drain, and then waits for the place that it holds itself.
		of(1, 1, parent, stop(5*ms)).For("closed"),
		of(1, 0, parent, stop(20*ms)).For("closed"),
		of(1, 3, job(0), next, next, next, stop(ms).Deadline(41*ms), stop(2*ms), stop(50*ms).CancelAt(60*ms)).
			For("drain"),
		of(2, 0, job(0), at(0).Runs(24*time.Hour), stop(ms)).For("drain"),
		// Two workers come for the last job together.
		of(2, 1, job(0), next, next, stop(ms)).For("drain").As(kit.Ties),
		of(1, 1, job(0), stop(10*ms), stop(10*ms)).For("drain").As(kit.Ties),

		of(2, 2, stubborn, job(0), job(ms), job(ms), stop(2*ms).Deadline(5*ms), stop(6*ms)).For("deadline"),
		of(1, 1, stubborn, job(ms), job(2*ms), stop(3*ms).Cancelled(), next).For("deadline"),
		// The deadline is the second Shutdown's, and the first goes on waiting.
		of(1, 1, job(0).Reacts(kit.ReturnNil, 20*ms), job(ms), stop(2*ms), stop(3*ms).CancelAhead(5*ms),
			stop(4*ms).CauseAt(7*ms)).For("deadline"),
		of(1, 1, job(0), job(ms), stop(2*ms).CancelAt(5*ms)).For("deadline"),
		of(1, 1, job(0), job(ms), stop(2*ms).Deadline(10*ms)).For("deadline").As(kit.Ties),

		of(1, 0, job(0), job(ms).Deadline(5*ms), job(2*ms).CauseAt(4*ms), job(3*ms).CancelAhead(6*ms), job(4*ms)).
			For("cancel"),
		of(2, 2, job(0).Cancelled(), job(0).Deadline(0), job(ms).Cancelled(), job(2*ms)).For("cancel"),
		of(1, 1, job(0).CancelAt(5*ms), job(ms).Deadline(5*ms), job(2*ms).Deadline(11*ms)).For("cancel"),
		// A cancellation ties with the one wake-up that two callers wait for, and then with the start of a wait.
		of(1, 0, job(0), job(ms).CancelAt(10*ms), job(2*ms)).For("cancel").As(kit.Ties),
		of(1, 0, job(0), job(ms).CancelAt(ms), stop(2*ms).CancelAt(2*ms)).For("cancel").As(kit.Ties),

		of(0, 1).For("bad-args"),
		of(-1, 5).For("bad-args"),
		of(2, -1).For("bad-args"),
		of(1, 0, at(0).With(submitNil), job(ms), at(2*ms).With(submitNil)).For("bad-args"),

		// These find a hidden cap on the workers, the backlog or the callers who wait.
		flood(most, 0, most+1, 10*ms, 0).For("keeps-busy").As(kit.Once),
		flood(1, most, most+1, 0, mostWaiting).For("backlog").As(kit.Once),
		of(2, 100, job(0).Times(150)...).And(stop(25 * ms).Deadline(45 * ms).Times(3)...).For("deadline").As(kit.Once),
	}
}

func generate(dice *rand.Rand) scenario {
	actors := kit.RandomActors[action](dice, 10*ms)
	for i, a := range actors {
		if a.Action = kit.Pick(dice, submit, submit, submit, submit, submitParent, shutdown); a.Action != shutdown {
			a = a.Runs(kit.Pick(dice, 0, 10*ms, 10*ms, 20*ms, 30*ms)).
				Reacts(kit.Pick(dice, kit.ReturnCtxErr, kit.Ignore), kit.Pick(dice, 0, 0, 5*ms))
		}
		actors[i] = a
	}
	return of(kit.Pick(dice, 1, 1, 2, 3), kit.Pick(dice, 0, 0, 1, 2), actors...)
}
