package coach

import (
	"maps"
	"slices"
	"time"

	"example.com/inflight/internal/practice/progress"
)

// Tally counts what was done in some stretch of time.
type Tally struct {
	// Solved counts the katas passed for the first time.
	Solved int `json:"solved"`
	Rounds int `json:"rounds"`
	// Of the rounds, InTime were passed in time, and Unaided of those from the stub with no hint or pause.
	InTime  int `json:"passed_in_time"`
	Unaided int `json:"unaided"`
	Mocks   int `json:"mocks"`
	// Of the Hunts, HuntsFixed were fixed in time, and in HuntsSpotted the rule was guessed.
	Hunts        int `json:"hunts"`
	HuntsFixed   int `json:"hunts_fixed"`
	HuntsSpotted int `json:"hunts_spotted"`
	Cards        int `json:"cards"`
}

// Week is what was done from a Monday's first moment to the next.
type Week struct {
	Start time.Time
	Tally
}

// Weeks lists the weeks in which anything was done, the oldest first, and the total. Days begin at midnight in zone.
func (l Learner) Weeks(zone *time.Location) (weeks []Week, total Tally) {
	byStart := map[int64]*Week{}
	add := func(at time.Time, change func(*Tally)) {
		if change(&total); at.IsZero() {
			return // a round whose start is damaged
		}
		day := midnight(at.In(zone))
		start := day.AddDate(0, 0, -(int(day.Weekday())+6)%7)
		if byStart[start.Unix()] == nil {
			byStart[start.Unix()] = &Week{Start: start}
		}
		change(&byStart[start.Unix()].Tally)
	}
	for _, record := range l {
		if record.Progress.Solved() {
			add(solvedAt(record.Progress), func(t *Tally) { t.Solved++ })
		}
		for _, round := range record.Progress.Rounds {
			add(round.Began, func(t *Tally) { t.addRound(round) })
		}
		for _, hunt := range record.Hunts.Rounds {
			add(hunt.Began, func(t *Tally) { t.addHunt(hunt) })
		}
		for _, review := range record.Progress.Reviews {
			add(review.At, func(t *Tally) { t.Cards++ })
		}
	}
	for _, start := range slices.Sorted(maps.Keys(byStart)) {
		weeks = append(weeks, *byStart[start])
	}
	return weeks, total
}

func (t *Tally) addRound(round progress.Round) {
	t.Rounds++
	t.InTime += oneIf(round.Outcome == progress.PassedInTime)
	t.Unaided += oneIf(round.Unaided())
	t.Mocks += oneIf(round.Mock)
}

func (t *Tally) addHunt(hunt progress.Round) {
	t.Hunts++
	t.HuntsFixed += oneIf(hunt.Outcome == progress.PassedInTime)
	t.HuntsSpotted += oneIf(hunt.Spotted)
}

// solvedAt relies on an untimed pass being recorded only as the first.
func solvedAt(past progress.Kata) time.Time {
	if !past.Untimed.IsZero() {
		return past.Untimed
	}
	return past.Rounds[slices.IndexFunc(past.Rounds, progress.Round.Passed)].Began
}

// Times lists the times to pass of the kata's rounds from the stub, in overtime too, the oldest first.
func (r Record) Times() (times []time.Duration) {
	for _, round := range r.Progress.Rounds {
		if round.Passed() && round.FromStub {
			times = append(times, round.Elapsed)
		}
	}
	return times
}

func midnight(t time.Time) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, t.Location())
}
