package review

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/internal/practice/history"
	"example.com/inflight/internal/practice/lesson"
)

func TestAShakyCardComesBackBeforeAnyRoundButIsRecordedOnce(t *testing.T) {
	var asked, recorded []string
	deck := Deck{{Card: lesson.Card{ID: "a"}}, {Card: lesson.Card{ID: "b"}}, {Card: lesson.Card{ID: "from-memory"}}}
	s := NewSitting(deck, func(card Card, rating history.Rating) error {
		recorded = append(recorded, card.ID+" "+string(rating))
		return nil
	})
	for _, rating := range []history.Rating{history.Again, history.Easy, history.Hard, history.Good} {
		asked = append(asked, s.Current().ID)
		require.NoError(t, s.Rate(rating))
	}
	assert.Equal(t, []string{"a", "b", "a", "a"}, asked)
	assert.Equal(t, []string{"a again", "b easy"}, recorded)
	assert.Equal(t, 2, s.Rated())
	assert.True(t, s.Current().StartsRound())
}
