package practice

import (
	"time"

	"example.com/inflight/grader"
	"example.com/inflight/internal/practice/coach"
	"example.com/inflight/internal/practice/overview"
)

// Stats is how a learner is getting on.
type Stats struct {
	overview.Overview
	Learner coach.Learner
	Weeks   []coach.Week
	Total   coach.Tally
	Spots   []TreatedSpot
}

// TreatedSpot is a weak spot, and what deals with it.
type TreatedSpot struct {
	coach.WeakSpot
	coach.Treatment
}

// Stats sums up the history of the katas as things stand at now.
func (s Session) Stats(katas []grader.Kata, now time.Time) (stats Stats, err error) {
	if stats.Overview, err = s.Overview(katas, now); err != nil {
		return Stats{}, err
	}
	if stats.Learner, err = s.Learner(katas); err != nil {
		return Stats{}, err
	}
	stats.Weeks, stats.Total = stats.Learner.Weeks(now.Location())
	if spots := stats.Learner.WeakSpots(); len(spots) > 0 {
		hunts, faults := stats.Learner.Hunts()
		stats.Faults = append(stats.Faults, faults...)
		for _, spot := range spots {
			stats.Spots = append(stats.Spots, TreatedSpot{spot, stats.Learner.Treat(spot, hunts)})
		}
	}
	return stats, nil
}
