package review

import (
	"math"
	"time"

	"example.com/inflight/internal/practice/history"
)

// The constants of SuperMemo's SM-2 algorithm.
const (
	firstEase      = 2.5
	leastEase      = 1.3
	firstInterval  = 1
	secondInterval = 6
)

// longestInterval keeps dates in range whatever the history holds.
const longestInterval = 36500

// schedule is one card's place in SM-2. The zero value is a new card, due at once.
type schedule struct {
	streak   int     // recalls in a row
	ease     float64 // zero until the first review
	interval int     // days
	due      time.Time
}

// after returns the schedule that follows a review. Days are those of at's time zone.
func (s schedule) after(rating history.Rating, at time.Time) schedule {
	if s.ease == 0 {
		s.ease = firstEase
	}
	if rating == history.Again {
		s.streak, s.interval = 0, firstInterval
	} else {
		s.streak++
		switch s.streak {
		case 1:
			s.interval = firstInterval
		case 2:
			s.interval = secondInterval
		default:
			s.interval = min(int(math.Ceil(float64(s.interval)*s.ease)), longestInterval)
		}
		s.ease = max(leastEase, s.ease+easeChange(rating))
	}
	year, month, day := at.Date()
	s.due = time.Date(year, month, day+s.interval, 0, 0, 0, 0, at.Location())
	return s
}

// easeChange is SM-2's 0.1 - (5-q)(0.08 + (5-q)0.02) at the qualities 3, 4 and 5.
func easeChange(rating history.Rating) float64 {
	switch rating {
	case history.Hard:
		return -0.14
	case history.Easy:
		return 0.1
	}
	return 0
}

func (s schedule) isDue(now time.Time) bool { return !now.Before(s.due) }
