package kit

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"
)

// Limit is the Config of a kata whose one argument is its number of slots, which must be at least 1.
type Limit int

// String describes it, as in "limit 2".
func (l Limit) String() string { return fmt.Sprint("limit ", int(l)) }

// Size is the number of slots.
func (l Limit) Size() int { return int(l) }

// Invalid describes a limit that must be refused, or is empty.
func (l Limit) Invalid() string {
	if l < 1 {
		return l.String()
	}
	return ""
}

// RandomSlots is a Suite's Generate for callers whose callbacks share a few slots. Some of them are cancelled.
func RandomSlots[A any](dice *rand.Rand) Scenario[Limit, A] {
	const mostActors = 8
	s := Of(Pick[Limit](dice, 1, 1, 1, 2, 2, 3), RandomScripted[A](dice, 10*ms)...)
	if dice.IntN(2) == 0 {
		// Filling the slots afterwards shows one that was lost, or freed twice.
		s = s.And(At[A](150 * ms).Runs(10 * ms).Times(int(s.Config) + 1)...)
		s.Actors = s.Actors[max(0, len(s.Actors)-mostActors):]
	}
	return s
}

// SlotCases are the cases of the named rules, for callers whose callbacks share a Limit. There are cases for
// limit, keeps-busy, result, fifo, cancel, panic and bad-args. They go up to 10,000 slots and as many waiters.
func SlotCases[A any](rules ...string) []Case[Limit, A] {
	var b slotBuilder[A]
	all := slices.Concat(b.plain(), b.inOrder(), b.cancelled(), b.unusual(), b.large())
	return slices.DeleteFunc(all, func(c Case[Limit, A]) bool { return !slices.Contains(rules, c.Rule) })
}

const (
	ms = time.Millisecond
	// margin is just beyond the rounding that is allowed.
	margin = 3 * Slack
)

// slotBuilder only carries the type of the actions, which are all zero.
type slotBuilder[A any] struct{}

func (slotBuilder[A]) parts() (at, job func(time.Duration) Actor[A], of func(Limit, ...Actor[A]) Scenario[Limit, A]) {
	return At[A], func(arrival time.Duration) Actor[A] { return At[A](arrival).Runs(10 * ms) }, Of[Limit, A]
}

// refilled fills the slots and one place in line once all is over, to count the slots.
func refilled[A any](s Scenario[Limit, A]) Scenario[Limit, A] {
	return s.And(At[A](100*ms).Runs(10*ms).Every(ms, int(s.Config)+1)...)
}

func (b slotBuilder[A]) plain() []Case[Limit, A] {
	at, job, of := b.parts()
	spawned := job(ms)
	spawned.Spawned = true
	return []Case[Limit, A]{
		of(1, job(0), job(20*ms).Fails(), at(40*ms)).For(ruleResult),
		of(1, job(0), job(5*ms)).For(ruleLimit),
		of(2, at(0).Runs(80*ms), job(ms), at(2*ms).Runs(13370*time.Microsecond), job(3*ms)).For(ruleKeepsBusy),
		refilled(of(2, job(0).Fails(), job(ms), job(2*ms))).For(ruleKeepsBusy),
		// A long wait changes nothing. Any timer that the waiters repeat fires in the reverse of their order.
		of(1, at(0).Runs(24*time.Hour)).And(job(time.Hour-ms).Every(time.Hour-ms, 3)...).And(job(48 * time.Hour)).
			For(ruleKeepsBusy),
		// A context tells nothing of who is calling, or whether it holds a slot.
		of(2, at(0).Runs(25*ms)).And(spawned.Every(ms, 4)...).For(ruleLimit),
		of(2, job(0).Times(4)...).For(ruleLimit).As(Ties),
		of(1, job(0), job(10*ms), at(20*ms), job(20*ms)).For(ruleKeepsBusy).As(Ties),
		// Two slots are freed while two callers are between their check and their wait.
		of(2, job(0), job(0), job(10*ms), job(10*ms)).For(ruleKeepsBusy).As(Ties),
		of(3, job(0).Times(3)...).And(job(ms).Every(ms, 3)...).For(ruleKeepsBusy).As(Ties),
		of(2, job(0).FailsWith(context.Canceled), job(0).FailsWith(context.DeadlineExceeded), job(ms)).For(ruleResult),
		of(1, job(0).Deadline(time.Hour), job(ms).Deadline(21*ms), job(2*ms).CancelAt(50*ms)).For(ruleResult),
		// A deadline that leaves any time to start is no reason to refuse.
		of(1, job(0).Deadline(margin).Reacts(Ignore, 0), job(ms).Deadline(10*ms+margin)).For(ruleResult),
		// With others waiting, a fn ignores its cancellation, or calls it a success.
		of(3, job(0).CancelAhead(5*ms).Reacts(Ignore, 0), job(0).Deadline(5*ms).Reacts(ReturnNil, ms),
			job(0).CancelsCaller(), job(ms), job(2*ms)).For(ruleResult),
	}
}

func (b slotBuilder[A]) inOrder() []Case[Limit, A] {
	at, job, of := b.parts()
	again := Next[A]().Runs(10 * ms)
	return []Case[Limit, A]{
		of(1, job(0).Every(ms, 4)...).For(ruleFIFO),
		of(1, job(0), job(ms), job(2*ms), job(10*ms)).For(ruleFIFO).As(Ties),
		of(1, job(0), job(ms), job(10*ms)).For(ruleLimit).As(Ties),
		of(1, job(0), again, again, job(ms), job(2*ms)).For(ruleFIFO),
		// A newcomer arrives while cancelled waiters pass on the slot that they were handed.
		of(1, job(0), at(ms).CancelAt(10*ms), at(2*ms).CancelAt(10*ms), at(3*ms), at(10*ms)).For(ruleFIFO).As(Ties),
		// The arrivals are too close for a coarse clock to tell apart.
		of(2, at(0).Runs(30*ms).Every(margin, 22)...).For(ruleFIFO),
		// Arrivals go on while the line moves, and it empties and forms again.
		of(1, job(0).Every(6*ms, 7)...).And(job(100*ms).Every(ms, 4)...).For(ruleFIFO),
		of(1, job(0), job(ms), job(2*ms).CancelAt(8*ms)).And(job(3*ms).Every(ms, 4)...).For(ruleFIFO),
	}
}

func (b slotBuilder[A]) cancelled() []Case[Limit, A] {
	_, job, of := b.parts()
	return []Case[Limit, A]{
		refilled(of(1, job(0), job(ms).CancelAt(5*ms), job(2*ms))).For(ruleCancel),
		refilled(of(2, job(0), job(0), job(ms).Deadline(5*ms), job(2*ms).CauseAt(4*ms))).For(ruleCancel),
		refilled(of(2, job(0).Cancelled().Every(ms, 4)...).And(job(5 * ms).Deadline(5 * ms))).For(ruleCancel),
		of(1, job(0), job(ms).Cancelled(), job(2*ms), job(3*ms).CancelAhead(5*ms), job(6*ms)).For(ruleCancel),
		refilled(of(1, job(0).CancelAt(5*ms).Reacts(ReturnCtxErr, 20*ms), job(ms))).For(ruleCancel),
		of(1, job(0), job(ms).Deadline(15*ms).Reacts(Ignore, 0), job(2*ms).CauseAt(25*ms).Reacts(ReturnOwnErr, ms),
			job(3*ms)).For(ruleCancel),
		refilled(of(1, job(0), job(ms).CancelAt(10*ms), job(2*ms))).For(ruleCancel).As(Ties),
		// A cancellation may land between a look at the context and the wait that follows.
		of(1, job(0)).And(job(ms).CancelAt(ms).Every(ms, 2)...).For(ruleCancel).As(Ties),
		refilled(of(2, job(0), job(0), job(ms).Deadline(10*ms), job(2*ms).CancelAt(10*ms))).For(ruleCancel).As(Ties),
	}
}

func (b slotBuilder[A]) unusual() []Case[Limit, A] {
	at, job, of := b.parts()
	return []Case[Limit, A]{
		of(1, job(0).Panics()).And(job(ms).Every(ms, 3)...).For(rulePanic),
		refilled(of(1, job(0).Panics(), job(ms))).For(rulePanic),
		refilled(of(2, at(0).Runs(50*ms), job(ms), job(2*ms).Panics(), at(3*ms).Panics(), job(4*ms))).For(rulePanic),
		of(0).For(ruleBadArgs),
		of(-1).For(ruleBadArgs),
		of(math.MinInt).For(ruleBadArgs),
	}
}

func (b slotBuilder[A]) large() []Case[Limit, A] {
	const most = 10_000
	at, job, of := b.parts()
	line := func(length int) Scenario[Limit, A] {
		return of(1, at(0).Runs(time.Minute)).And(job(ms).Every(ms, length)...).And(job(30 * time.Second))
	}
	return []Case[Limit, A]{
		// A wide limit finds a hidden cap.
		of(most, job(0).Times(3)...).For(ruleKeepsBusy).As(Once),
		of(most, job(0).Times(most)...).For(ruleKeepsBusy).As(Once),
		of(260, job(0).Times(270)...).For(ruleLimit).As(Once),
		// A long line finds a buffer or counter that was assumed to be enough.
		line(270).For(ruleResult).As(Once),
		line(most).For(ruleResult).As(Once),
	}
}
