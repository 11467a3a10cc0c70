package coach

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"example.com/inflight/grader"
	"example.com/inflight/internal/practice/progress"
	"example.com/inflight/internal/teaching"
)

// RecentRounds is how many of the latest rounds say whether a mistake is still being made.
const RecentRounds = 5

// WeakSpot is a kind of mistake that was made in more than one round.
type WeakSpot struct {
	Mistake teaching.Mistake
	// Rounds counts the rounds with it, and Recent those of them among the latest RecentRounds.
	Rounds, Recent int
	// Places has the kata in which it was made most often first.
	Places []Place
	// weight is that of the most central rule that showed it.
	weight int
}

// Place is a kata in which a mistake was made.
type Place struct {
	Kata   grader.Kata
	Rules  []string
	Rounds int
}

// mistakesIn maps each kind of mistake in a round to the rules that showed it. A rule with no kind is left out.
func mistakesIn(round progress.Round, kata grader.Kata) map[teaching.Mistake][]string {
	notes, found := kata.Teaching(), map[teaching.Mistake][]string{}
	for _, slip := range round.Slips {
		mistake := notes.Rule(slip.Rule).Mistake
		if slip.ByPause {
			mistake = teaching.CheckThenAct
		}
		if mistake != "" {
			found[mistake] = append(found[mistake], slip.Rule)
		}
	}
	return found
}

// WeakSpots lists those that are still being made first, and then those that span the most katas.
func (l Learner) WeakSpots() []WeakSpot {
	byKind, rounds := map[teaching.Mistake]WeakSpot{}, l.rounds()
	for i, round := range rounds {
		for mistake, rules := range mistakesIn(round.Round, round.of.Kata) {
			spot := byKind[mistake]
			spot.Mistake = mistake
			spot.add(round.of.Kata, rules, i >= len(rounds)-RecentRounds)
			byKind[mistake] = spot
		}
	}
	spots := slices.DeleteFunc(slices.Collect(maps.Values(byKind)), func(s WeakSpot) bool { return s.Rounds < 2 })
	for _, spot := range spots {
		slices.SortStableFunc(spot.Places, func(a, b Place) int { return b.Rounds - a.Rounds })
	}
	slices.SortFunc(spots, func(a, b WeakSpot) int {
		return cmp.Or(oneIf(a.Recent == 0)-oneIf(b.Recent == 0), len(b.Places)-len(a.Places), b.Rounds-a.Rounds,
			b.weight-a.weight, cmp.Compare(a.Mistake, b.Mistake))
	})
	return spots
}

func (s *WeakSpot) add(kata grader.Kata, rules []string, recent bool) {
	if s.Rounds++; recent {
		s.Recent++
	}
	for _, rule := range rules {
		s.weight = max(s.weight, kata.Teaching().Rule(rule).Weight)
	}
	i := slices.IndexFunc(s.Places, func(p Place) bool { return p.Kata.ID() == kata.ID() })
	if i < 0 {
		i, s.Places = len(s.Places), append(s.Places, Place{Kata: kata})
	}
	place := &s.Places[i]
	place.Rounds++
	place.Rules = slices.Compact(slices.Sorted(slices.Values(slices.Concat(place.Rules, rules))))
}

// weakest is the first weak spot, if it is still being made.
func (l Learner) weakest() (WeakSpot, bool) {
	if spots := l.WeakSpots(); len(spots) > 0 && spots[0].Recent > 0 {
		return spots[0], true
	}
	return WeakSpot{}, false
}

// Drill finds a kata to play again for a mistake that spans katas: the one left longest whose last round had it.
// It offers one only as the day's first round, so that drills never crowd out new katas.
func (l Learner) Drill(now time.Time) (Record, WeakSpot, bool) {
	spot, ok := l.weakest()
	rounds := l.rounds()
	if !ok || len(spot.Places) < 2 || !rounds[len(rounds)-1].Began.Before(midnight(now)) {
		return Record{}, spot, false
	}
	for _, round := range rounds {
		latest, _ := round.of.Progress.Latest()
		if latest.ID == round.ID && len(mistakesIn(latest, round.of.Kata)[spot.Mistake]) > 0 {
			return round.of, spot, true
		}
	}
	return Record{}, spot, false
}
