package coach

import (
	"slices"

	"example.com/inflight/internal/practice/progress"
	"example.com/inflight/internal/teaching"
)

// Hunt is a hunt, and the learner's record in its kata.
type Hunt struct {
	teaching.Hunt
	Record
}

// Seen counts the times that the hunt has been started.
func (h Hunt) Seen() int {
	return count(h.Hunts.Rounds, func(round progress.Round) bool { return round.Hunt == h.ID })
}

func (h Hunt) unfinished() bool {
	round, ok := h.Hunts.Unfinished()
	return ok && round.Hunt == h.ID
}

// Hunts lists the hunts of every kata. Faults has an error for each kata whose hunts cannot be read.
func (l Learner) Hunts() (hunts []Hunt, faults []error) {
	for _, record := range l {
		own, err := record.Kata.Hunts()
		if err != nil {
			faults = append(faults, err)
		}
		for _, hunt := range own {
			hunts = append(hunts, Hunt{hunt, record})
		}
	}
	return hunts, faults
}

// Filter narrows a choice of hunts. An empty field allows any.
type Filter struct {
	Level   teaching.Subtlety
	Mistake teaching.Mistake
}

// Of returns the hunts that pass the filter.
func (f Filter) Of(hunts []Hunt) []Hunt {
	return slices.DeleteFunc(slices.Clone(hunts), func(h Hunt) bool {
		return f.Level != "" && h.Level != f.Level || f.Mistake != "" && h.Mistake != f.Mistake
	})
}

// NextHunt chooses among hunts, of which there must be one. An unfinished one comes first, and none repeats until
// all are seen. Then it prefers a kata that the learner knows, their weakest spot, a plainer bug, and a change of kata.
func (l Learner) NextHunt(hunts []Hunt) Hunt {
	spot, weak := l.weakest()
	rank := func(h Hunt) []int {
		return []int{
			oneIf(!h.unfinished()), h.Seen(), oneIf(!h.met()), oneIf(!weak || h.Mistake != spot.Mistake),
			slices.Index(teaching.Subtleties, h.Level), len(h.Hunts.Rounds),
		}
	}
	return slices.MinFunc(hunts, func(a, b Hunt) int { return slices.Compare(rank(a), rank(b)) })
}
