package kit

import (
	"slices"
	"strconv"
	"time"
)

// Scenario is the plain data from which one run is played. C holds the arguments of the kata's
// constructor, or of its one call, and A is what one actor does.
type Scenario[C, A any] struct {
	Config C
	// Actors are known by their place: the ith has ID i, and the lane Label(i).
	Actors []Actor[A]
	// Stall, unless zero, is how long a goroutine stands still each time that the grader
	// interrupts it, as on an overloaded machine. Otherwise an interruption takes no time.
	// Nothing is punctual in such a run, so only its case's own rule judges it.
	Stall time.Duration
}

// Of is the scenario with that configuration and those actors.
func Of[C, A any](config C, actors ...Actor[A]) Scenario[C, A] {
	return Scenario[C, A]{Config: config, Actors: actors}
}

// And adds actors to a copy of the scenario.
func (s Scenario[C, A]) And(actors ...Actor[A]) Scenario[C, A] {
	s.Actors = slices.Concat(s.Actors, actors)
	return s
}

// Label names the ith actor: a to z, then #27 and so on.
func Label(i int) string {
	if i < 26 {
		return string(rune('a' + i))
	}
	return "#" + strconv.Itoa(i+1)
}

// The methods that a Config or an Action may have. The package's comment explains them.
type (
	validated interface{ Invalid() string }
	sized     interface{ Size() int }
	slow      interface {
		Horizon(actors int) time.Duration
	}
)

// invalid describes the argument that the solution must refuse, or is empty.
func (s Scenario[C, A]) invalid() string {
	if config, ok := any(s.Config).(validated); ok {
		return config.Invalid()
	}
	return ""
}

// size is the number of actors or slots, whichever is more. The budgets of a run grow with it.
func (s Scenario[C, A]) size() (size int) {
	for _, actor := range s.Actors {
		size += sizeOf(actor.Action)
	}
	return max(size, sizeOf(s.Config))
}

func sizeOf[T any](part T) int {
	if part, ok := any(part).(sized); ok {
		return max(1, part.Size())
	}
	return 1
}

// horizon is the longest that a right solution can go without an event.
func (s Scenario[C, A]) horizon() (longest time.Duration) {
	for _, a := range s.Actors {
		longest = max(longest, a.At, a.Cancel.At, a.Script.Takes+a.Script.Cleanup, horizonOf(a.Action, len(s.Actors)))
	}
	return longest + horizonOf(s.Config, len(s.Actors)) + 2*s.Stall
}

// withLastCancels is the scenario as it is played under Suite.MayWait.
func (s Scenario[C, A]) withLastCancels() Scenario[C, A] {
	last := s.horizon()
	for _, a := range s.Actors {
		last += a.Script.Takes + a.Script.Cleanup
	}
	const round = 10 * time.Millisecond
	s.Actors = slices.Clone(s.Actors)
	for i, a := range s.Actors {
		if a.Cancel.Kind == Never {
			s.Actors[i] = a.CancelAt((2*last/round + 1) * round)
		}
	}
	return s
}

func horizonOf[T any](part T, actors int) time.Duration {
	if part, ok := any(part).(slow); ok {
		return max(0, part.Horizon(actors))
	}
	return 0
}
