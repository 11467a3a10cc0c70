package keyed

import (
	"cmp"
	"slices"

	"example.com/inflight/grader/kit"
)

// First is the first fault that check finds among the items.
func First[T any](items []T, check func(T) *kit.Fault) *kit.Fault {
	for _, item := range items {
		if f := check(item); f != nil {
			return f
		}
	}
	return nil
}

// Unexplained finds fault, under the kata's rule, with an outcome that is not that of any source of the caller's key.
func (h *History) Unexplained(rule string, a *Ask) *kit.Fault {
	if !a.Returned.Happened() || a.Left || len(a.From) > 0 || h.cancelled(a) {
		return nil
	}
	for _, s := range slices.Backward(h.SourcesOf[a.Key]) {
		if s.Ended.Happened() && s.Ended.Seq < a.Returned.Seq && !h.Later(a.Arrived.At, s.End) {
			return kit.Faultf(rule, "%v asked for %v and %v %s, but %v returned %s",
				a, a.Key, s, s.Gives(a.Key), a, a.Got()).At(a.Returned)
		}
	}
	return kit.Faultf(rule, "%v asked for %v and returned %s at %v, which was not the outcome for that key",
		a, a.Key, a.Got(), a.Returned).At(a.Returned)
}

// cancelled reports whether the caller's context had ended before it returned.
func (h *History) cancelled(a *Ask) bool {
	// A deadline's own timer may not have been recorded by the end of the run.
	expired := a.Cancel.Kind == kit.ByDeadline && h.CancelledBy(a.Caller, a.Returned.At)
	return expired || h.CancelledBefore(a.Call, a.Returned)
}

// Cancel is the rule cancel. It copes with a hung run. needs reports whether a caller who was waiting had
// to be waiting for that source, and hits whether a call whose context had already ended may get a value.
func (h *History) Cancel(needs func(*Ask, *Source) bool, hits bool) *kit.Fault {
	return cmp.Or(First(h.Asks, func(a *Ask) *kit.Fault {
		return cmp.Or(h.startsNothing(a), h.CheckLeaves(a.Caller), h.isTold(a, hits))
	}), First(h.Asks, func(a *Ask) *kit.Fault { return h.undisturbed(a, needs) }))
}

const checkFirst = "Before a call starts or joins anything, what makes sure that its context is still live?"

func (h *History) startsNothing(a *Ask) *kit.Fault {
	return First(h.SourcesOf[a.Key], func(s *Source) *kit.Fault {
		wants := func(other *Ask) bool {
			answered := len(other.From) > 0 && h.Later(s.Started.At, other.Returned.At)
			return !other.PreCancelled() && other.Arrived.Seq < s.Started.Seq && !answered
		}
		if !a.PreCancelled() || h.Later(a.Arrived.At, s.Started.At) || slices.ContainsFunc(h.AsksOf[a.Key], wants) {
			return nil
		}
		return kit.Faultf("cancel", "%v was given %v, though only %v was asking for it, "+
			"with a context that had already ended", s, a.Key, a).At(s.Started).WithHint(checkFirst)
	})
}

func (h *History) isTold(a *Ask, hits bool) *kit.Fault {
	switch {
	case !a.Returned.Happened() || a.Left || !h.cancelled(a):
	case a.PreCancelled() && a.Err == nil && !hits:
		return kit.Faultf("cancel", "%v returned %s, though its context had ended before the call", a, a.Got()).
			At(a.Returned).WithHint(checkFirst)
	case len(a.From) == 0:
		return kit.Faultf("cancel", "%v was cancelled at %v, but returned %s, which does not match ctx.Err()",
			a, a.Returned, a.Got()).
			At(a.Returned).WithHint("The caller must be told the context's own reason. If you wrap it, use %w.")
	}
	return nil
}

func (h *History) undisturbed(a *Ask, needs func(*Ask, *Source) bool) *kit.Fault {
	for _, s := range h.SourcesOf[a.Key] {
		at := s.SawCancel.At
		if !s.SawCancel.Happened() || h.CancelledBy(a.Caller, at) || a.Left && !h.Later(a.Returned.At, at) {
			continue
		}
		if h.Later(at, a.Arrived.At) && !h.Later(at, a.Returned.Or(h.End)) && needs(a, s) {
			return kit.Faultf("cancel", "the context of %v ended at %v, while %v still waited for it", s, at, a).
				At(s.SawCancel).
				WithHint("The work is shared. Whose context does it run under, and who can cancel that?")
		}
	}
	finished := func(s *Source) bool { return !s.Interrupted }
	if len(a.From) == 0 || h.CancelledBy(a.Caller, a.Returned.At) || slices.ContainsFunc(a.From, finished) {
		return nil
	}
	return kit.Faultf("cancel", "%v was not cancelled, but got the cancellation of %v: it returned %s",
		a, a.From[len(a.From)-1], a.Got()).
		At(a.Returned).WithHint("Once shared work has been cancelled, can a new caller still find it and join it?")
}

// Recovers is the rule panic: a panic is an error for each caller, and brings on none of the other faults.
// A run with one of those before the panic says nothing about it: see FailThenPanic.
func (h *History) Recovers(others ...*kit.Fault) *kit.Fault {
	i := slices.IndexFunc(h.Sources, func(s *Source) bool { return s.Panicked })
	if i < 0 {
		return nil
	}
	var fault *kit.Fault
	sooner := func(f *kit.Fault) bool { return f != nil && h.Later(h.Sources[i].End, f.To) }
	if j := slices.IndexFunc(h.Asks, func(a *Ask) bool { return a.Panicked }); j >= 0 {
		fault = kit.Faultf("panic", "the panic came out of the call of %v as a panic, not as an error", h.Asks[j]).
			At(h.Asks[j].Returned)
	} else if !slices.ContainsFunc(others, sooner) {
		fault = cmp.Or(others...).As("panic")
	}
	return fault.WithHint("Only the goroutine that panics can recover. " +
		"It must then set an error, and do all that it would after any other.")
}

// Shares is the work that a solution never does if each caller has a source of its own.
var Shares = kit.Work{Did: "answered two callers from one call of the callback", Shown: func(h *kit.History) bool {
	answered := 0
	for _, call := range h.Calls {
		if call.Err == nil {
			answered++
		}
	}
	return len(h.Callbacks) > 0 && answered > len(h.Callbacks)
}}
