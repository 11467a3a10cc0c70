package keyed

import (
	"slices"

	"example.com/inflight/grader/sim"
)

// Over reports whether the source was history when the caller arrived: it had
// ended at an earlier instant, or another caller already had its outcome for that key.
func (r Run) Over(s *Source, a *Ask) bool {
	return r.Later(a.Arrived.At, s.End) || slices.ContainsFunc(r.asksOf[a.Key], func(other *Ask) bool {
		return len(other.From) > 0 && other.Returned.Seq < a.Arrived.Seq &&
			!slices.ContainsFunc(other.From, func(from *Source) bool { return from != s && !r.Later(other.Arrived.At, from.End) }) &&
			slices.Contains(other.From, s)
	})
}

// Replayed is the source of the caller's outcome, if every possible one was Over.
func (r Run) Replayed(a *Ask) *Source {
	if len(a.From) == 0 || slices.ContainsFunc(a.From, func(s *Source) bool { return !r.Over(s, a) }) {
		return nil
	}
	return a.From[len(a.From)-1]
}

// Unexplained finds a caller whose outcome is not that of any source of its key.
func (r Run) Unexplained(a *Ask, hint string) *sim.Violation {
	at := a.Returned.At
	if !a.Returned.Happened() || a.Left || len(a.From) > 0 || r.cancelled(a) {
		return nil
	}
	for _, s := range slices.Backward(r.sourcesOf[a.Key]) {
		if s.Ended.Happened() && s.Ended.Seq < a.Returned.Seq && !r.Later(a.Arrived.At, s.End) {
			return Blame(a.Returned, at, at, hint, "%s asked for %s and %s %s, but %[1]s returned %[5]s",
				a, Name(a.Key), s, s.Gives(a.Key), a.Got())
		}
	}
	return Blame(a.Returned, at, at, hint,
		"%s asked for %s and returned %s at %s, which was not the outcome for that key", a, Name(a.Key), a.Got(), at)
}

// Cancel is the cancel rule. It copes with a hung run. owns reports whether a
// caller who was waiting had to be waiting for that source, and hits whether a
// call whose context had already ended may get a value.
func (r Run) Cancel(owns func(*Source, *Ask) bool, hits bool) *sim.Violation {
	return sim.First(
		r.EachAsk(func(a *Ask) *sim.Violation {
			return sim.First(r.startsNothing(a), r.Leaves(a.Visit), r.isTold(a, hits))
		}),
		r.EachAsk(func(a *Ask) *sim.Violation { return r.undisturbed(a, owns) }),
	)
}

const checkFirst = "Before a call starts or joins anything, what makes sure that its context is still live?"

func (r Run) startsNothing(a *Ask) *sim.Violation {
	if !a.PreCancelled() {
		return nil
	}
	for _, s := range r.sourcesOf[a.Key] {
		if r.Later(a.Arrived.At, s.Started.At) {
			continue
		}
		wants := func(other *Ask) bool {
			answered := len(other.From) > 0 && r.Later(s.Started.At, other.Returned.At)
			return !other.PreCancelled() && other.Arrived.Seq < s.Started.Seq && !answered
		}
		if !slices.ContainsFunc(r.asksOf[a.Key], wants) {
			return Blame(s.Started, s.Started.At, s.Started.At, checkFirst,
				"%s was given %s, though only %s was asking for it, with a context that had already ended",
				s, Name(a.Key), a)
		}
	}
	return nil
}

func (r Run) isTold(a *Ask, hits bool) *sim.Violation {
	at := a.Returned.At
	switch {
	case !a.Returned.Happened() || a.Left || !r.cancelled(a):
		return nil
	case a.PreCancelled() && a.Err == nil && !hits:
		return Blame(a.Returned, at, at, checkFirst, "%s returned %s, though its context had ended before the call",
			a, a.Got())
	case len(a.From) > 0:
		return nil
	}
	return Blame(a.Returned, at, at, "The caller must be told the context's own reason. If you wrap it, use %w.",
		"%s was cancelled at %s, but returned %s, which does not match ctx.Err()", a, at, a.Got())
}

func (r Run) undisturbed(a *Ask, owns func(*Source, *Ask) bool) *sim.Violation {
	const hint = "The work is shared. Whose context does it run under, and who can cancel that?"
	for _, s := range r.sourcesOf[a.Key] {
		at := s.SawCancel.At
		if !s.SawCancel.Happened() || r.CancelledBy(a.Visit, at) || a.Left && !r.Later(a.Returned.At, at) {
			continue
		}
		if r.Later(at, a.Arrived.At) && !r.Later(at, a.Returned.Or(r.End)) && owns(s, a) {
			return Blame(s.SawCancel, at, at, hint, "the context of %s ended at %s, while %s still waited for it",
				s, at, a)
		}
	}
	if len(a.From) == 0 || r.CancelledBy(a.Visit, a.Returned.At) || slices.ContainsFunc(a.From, func(s *Source) bool { return !s.Interrupted }) {
		return nil
	}
	s := a.From[len(a.From)-1]
	return Blame(a.Returned, a.Returned.At, a.Returned.At,
		"Once shared work has been cancelled, can a new caller still find it and join it?",
		"%s was not cancelled, but got the cancellation of %s: it returned %s", a, s, a.Got())
}

// Recovers is the panic rule: a panic is an error for each caller, and breaks none of the other checks.
func (r Run) Recovers(others func() *sim.Violation) *sim.Violation {
	if !r.HasPanic() {
		return nil
	}
	const hint = "Only the goroutine that panics can recover. It must then set an error, and do all that it would after any other."
	v := sim.First(r.EachAsk(func(a *Ask) *sim.Violation {
		if !a.Panicked {
			return nil
		}
		return Blame(a.Returned, a.Returned.At, a.Returned.At, hint,
			"the panic came out of the call of %s as a panic, not as an error", a)
	}), others())
	if v != nil {
		v.Hint = hint
	}
	return v
}
