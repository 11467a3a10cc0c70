package kit

import (
	"cmp"
	"slices"
)

// Model says what a solution must do when things happen to it one at a time. With it, a check need not
// reason about ties: Check looks for any order of the overlapping calls that the model allows.
// S is the model's state, and E is something that a call was seen to do, such as being refused.
type Model[S, E comparable] struct {
	Start S
	// Next lists the states that can follow: none if that cannot happen in this state,
	// and several if the brief leaves a choice.
	Next func(state S, what E) []S
}

// Effect is something that happened in one step, at an unknown point between two moments, such as a call's
// arrival and its return. Leave the caller's name out of What: effects that are equal cost little, however many tie.
type Effect[E comparable] struct {
	What     E
	From, To Moment
}

// Impasse is where the order that got furthest came to an end.
type Impasse[S comparable] struct {
	Effect int // the index of the effect that could not happen
	State  S   // the state in which it could not
}

// Check returns nil if the model allows the effects in some order, in which each comes after all that were
// over before it began. Its cost doubles with each unequal effect that overlaps. Keep to about 10 of those,
// and judge larger ties by counting. It panics if there are far too many, as it then has no answer.
func (m Model[S, E]) Check(effects []Effect[E]) *Impasse[S] {
	s := ordering[S, E]{next: m.Next, places: make([]place[E], len(effects)), furthest: -1}
	for i := range effects {
		s.places[i] = place[E]{Effect: &effects[i], index: i, soonest: effects[i].From}
	}
	slices.SortStableFunc(s.places, func(a, b place[E]) int { return a.To.compare(b.To) })
	for i := len(effects) - 1; i > 0; i-- {
		if s.places[i].soonest.compare(s.places[i-1].soonest) < 0 {
			s.places[i-1].soonest = s.places[i].soonest
		}
	}
	if s.done = make([]byte, len(effects)); s.completes(0, m.Start) {
		return nil
	}
	return &s.impasse
}

func (m Moment) compare(other Moment) int {
	return cmp.Or(cmp.Compare(m.At, other.At), cmp.Compare(m.Seq, other.Seq))
}

// ordering is a depth-first search for an order of the effects.
type ordering[S, E comparable] struct {
	next     func(S, E) []S
	places   []place[E] // in order of To
	done     []byte     // 1 for each place that has been taken out of turn
	deadEnds map[position[S]]bool

	furthest int
	impasse  Impasse[S]
}

type place[E comparable] struct {
	*Effect[E]
	index   int
	soonest Moment // the earliest From here, or at a later place
}

// position is a point in the search: every place before first is done, and so are some that overlap it.
type position[S comparable] struct {
	first int
	done  string
	state S
}

// completes reports whether the effects that are left, from first on, can follow from the state.
func (s *ordering[S, E]) completes(first int, state S) bool {
	// It recurses only where there is a choice, so that a long run needs no long stack.
	for ; first < len(s.places); first++ {
		if s.done[first] == 1 {
			continue
		}
		if first > s.furthest {
			s.furthest, s.impasse = first, Impasse[S]{s.places[first].index, state}
		}
		end := first + 1
		for end < len(s.places) && s.places[end].soonest.compare(s.places[first].To) <= 0 {
			end++
		}
		after := s.next(state, s.places[first].What)
		if end > first+1 || len(after) != 1 {
			return s.chooses(position[S]{first, string(s.done[first:end]), state}, after)
		}
		state = after[0]
	}
	return true
}

// chooses tries each effect that can come next. The first place's would lead to the states in after.
func (s *ordering[S, E]) chooses(here position[S], after []S) bool {
	const mostDeadEnds = 1 << 18
	if s.deadEnds[here] {
		return false
	}
	if slices.ContainsFunc(after, func(state S) bool { return s.completes(here.first+1, state) }) {
		return true
	}
	// Of equal effects, it is enough to try the one that ends first: any other can wait at least as long.
	first := s.places[here.first]
	tried := []E{first.What}
	for i := here.first + 1; i < here.first+len(here.done); i++ {
		other := s.places[i]
		if s.done[i] == 1 || other.From.compare(first.To) > 0 || slices.Contains(tried, other.What) {
			continue
		}
		tried, s.done[i] = append(tried, other.What), 1
		for _, state := range s.next(here.state, other.What) {
			if s.completes(here.first, state) {
				return true
			}
		}
		s.done[i] = 0
	}
	if s.deadEnds == nil {
		s.deadEnds = map[position[S]]bool{}
	}
	if s.deadEnds[here] = true; len(s.deadEnds) > mostDeadEnds {
		panic("kit: too many unequal effects overlap for Model.Check; keep to about 10")
	}
	return false
}
