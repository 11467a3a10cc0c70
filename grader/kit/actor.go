package kit

import (
	"slices"
	"time"
)

// Actor is one caller of the solution or, in a kata with a single call, one of that call's
// tasks. Write it as At[A](5*ms).Runs(10*ms).CancelAt(8*ms).
type Actor[A any] struct {
	// At is when it arrives, counted from the start of the run.
	At time.Duration
	// Follows has it arrive on the previous actor's goroutine, the moment that
	// that one is done, or at At if that is later.
	Follows bool
	// Spawned has it arrive on a goroutine that is started by the callback of the last actor who is
	// not Spawned. Its context has the values of that callback's, and never ends.
	Spawned bool
	Cancel  Cancel
	// Script is how its callback behaves, if the kata gives it one.
	Script Script
	// Action is the kata's own, such as a priority, a key or the method to call.
	Action A
}

// At is an actor who arrives then.
func At[A any](at time.Duration) Actor[A] { return Actor[A]{At: at} }

// Next is an actor who arrives the moment that the previous one is done.
func Next[A any]() Actor[A] { return Actor[A]{Follows: true} }

// With sets the action.
func (a Actor[A]) With(action A) Actor[A] { a.Action = action; return a }

// Runs sets how long the callback takes.
func (a Actor[A]) Runs(takes time.Duration) Actor[A] { a.Script.Takes = takes; return a }

// Fails has the callback return an error that no other callback has.
func (a Actor[A]) Fails() Actor[A] { return a.FailsWith(ErrOwn) }

// FailsWith has the callback return exactly err.
func (a Actor[A]) FailsWith(err error) Actor[A] { a.Script.Err = err; return a }

// Panics has the callback panic. The value is neither an error nor a string, to catch a recovery that assumes either.
func (a Actor[A]) Panics() Actor[A] {
	a.Script.Panic = struct{ Reason string }{"a callback's panic"}
	return a
}

// CancelsCaller has the callback cancel the context of the call that it serves, just before it ends.
func (a Actor[A]) CancelsCaller() Actor[A] { a.Script.CancelsCaller = true; return a }

// Reacts sets what the callback does when its context ends, and how long that takes.
func (a Actor[A]) Reacts(reaction Reaction, cleanup time.Duration) Actor[A] {
	a.Script.OnCancel, a.Script.Cleanup = reaction, cleanup
	return a
}

// CancelAt cancels the context at a time of the run.
func (a Actor[A]) CancelAt(at time.Duration) Actor[A] { return a.ends(ByCancel, at) }

// CauseAt is CancelAt with a cause.
func (a Actor[A]) CauseAt(at time.Duration) Actor[A] { return a.ends(WithCause, at) }

// CancelAhead is CancelAt, for a context that also has a distant deadline.
func (a Actor[A]) CancelAhead(at time.Duration) Actor[A] { return a.ends(AheadOfDeadline, at) }

// Deadline gives the context a deadline at a time of the run.
func (a Actor[A]) Deadline(at time.Duration) Actor[A] { return a.ends(ByDeadline, at) }

// Cancelled cancels the context before the call.
func (a Actor[A]) Cancelled() Actor[A] { return a.ends(BeforeCall, 0) }

func (a Actor[A]) ends(kind CancelKind, at time.Duration) Actor[A] {
	a.Cancel = Cancel{Kind: kind, At: at}
	return a
}

// Times is n of the actor.
func (a Actor[A]) Times(n int) []Actor[A] { return slices.Repeat([]Actor[A]{a}, n) }

// Every is n of the actor, arriving gap apart. A cancellation moves with the arrival.
func (a Actor[A]) Every(gap time.Duration, n int) []Actor[A] {
	all := a.Times(n)
	for i := range all {
		all[i].At += time.Duration(i) * gap
		if a.Cancel.timed() {
			all[i].Cancel.At += time.Duration(i) * gap
		}
	}
	return all
}
