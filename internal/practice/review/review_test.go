package review

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader"
	"example.com/inflight/internal/practice/history"
	"example.com/inflight/internal/practice/progress"
)

var evening = time.Date(2026, 3, 1, 23, 0, 0, 0, time.UTC)

func march(day int) time.Time { return time.Date(2026, 3, day, 0, 0, 0, 0, time.UTC) }

func TestIntervalsAreThoseOfSM2(t *testing.T) {
	const again, hard, good, easy = history.Again, history.Hard, history.Good, history.Easy
	for name, test := range map[string]struct {
		ratings []history.Rating
		days    []int
	}{
		"good keeps the ease":    {[]history.Rating{good, good, good, good, good}, []int{1, 6, 15, 38, 95}},
		"easy raises it":         {[]history.Rating{easy, easy, easy, easy}, []int{1, 6, 17, 48}},
		"hard lowers it":         {[]history.Rating{hard, hard, hard, hard}, []int{1, 6, 14, 30}},
		"a lapse keeps the ease": {[]history.Rating{good, good, again, good, good, good}, []int{1, 6, 1, 1, 6, 15}},
	} {
		var s schedule
		var days []int
		for _, rating := range test.ratings {
			s = s.after(rating, evening)
			days = append(days, s.interval)
		}
		assert.Equal(t, test.days, days, name)
	}
}

func TestEaseAndIntervalStayInBounds(t *testing.T) {
	var s schedule
	for range 200 {
		s = s.after(history.Hard, evening)
	}
	assert.Equal(t, leastEase, s.ease)
	assert.Equal(t, longestInterval, s.interval)
}

func deckOf(t *testing.T, past progress.Kata, zone *time.Location) Deck {
	t.Helper()
	deck, err := DeckOf(grader.Kata{Name: "pool"}, past, zone)
	require.NoError(t, err)
	return deck
}

func TestCardsJoinWithTheLessonOrAPass(t *testing.T) {
	assert.Empty(t, deckOf(t, progress.Kata{Rounds: []progress.Round{{Outcome: progress.TimedOut}}}, time.UTC))

	learned := deckOf(t, progress.Kata{Learned: true}, time.UTC)
	require.GreaterOrEqual(t, len(learned), 4)
	assert.Equal(t, learned, learned.DueAt(evening))

	pass := progress.Round{Outcome: progress.PassedInTime, FromStub: true, Decided: evening}
	passed := deckOf(t, progress.Kata{Rounds: []progress.Round{pass}}, time.UTC)
	assert.Len(t, passed.DueAt(evening), len(learned)-1, "the round has answered the from-memory card")
	assert.Len(t, passed.DueAt(march(2)), len(learned))
}

func TestADayEndsAtTheLearnersMidnight(t *testing.T) {
	id := deckOf(t, progress.Kata{Learned: true}, time.UTC)[0].ID
	past := progress.Kata{Learned: true, Reviews: []history.Record{{Card: id, Rating: history.Good, At: evening}}}
	assert.Equal(t, march(2), deckOf(t, past, time.UTC)[0].Due)
	east := time.FixedZone("east", 2*60*60)
	assert.Equal(t, time.Date(2026, 3, 3, 0, 0, 0, 0, east), deckOf(t, past, east)[0].Due)
}

func TestRoundsRateTheFromMemoryCard(t *testing.T) {
	fromStub := func(outcome progress.Outcome, decided time.Time) progress.Round {
		return progress.Round{Outcome: outcome, FromStub: true, Decided: decided}
	}
	due := func(second progress.Round) time.Time {
		rounds := []progress.Round{fromStub(progress.PassedInTime, march(1)), second}
		deck := deckOf(t, progress.Kata{Rounds: rounds}, time.UTC)
		return deck[len(deck)-1].Due
	}
	assert.Equal(t, march(8), due(fromStub(progress.PassedInTime, march(2))))
	assert.Equal(t, march(3), due(fromStub(progress.PassedInOvertime, march(2))))
	assert.Equal(t, march(2), due(progress.Round{Outcome: progress.PassedInTime, Decided: march(2)}),
		"not from the stub")
	assert.Equal(t, march(2), due(fromStub(progress.PassedInTime, evening)), "not yet due")
}
