package review

import (
	"slices"

	"example.com/inflight/internal/practice/history"
)

// Question is a card's turn in a sitting.
type Question struct {
	Card
	// Repeat is set if the card has been rated already in this sitting.
	Repeat bool
}

// Sitting is one pass through the cards that are due.
type Sitting struct {
	queue  []Question
	rated  int
	record func(Card, history.Rating) error
}

// NewSitting asks the cards in turn, and calls record with the first rating of each.
func NewSitting(cards Deck, record func(Card, history.Rating) error) *Sitting {
	s := &Sitting{record: record}
	for _, card := range cards {
		s.queue = append(s.queue, Question{Card: card})
	}
	return s
}

// Left counts the questions still to be asked, the current one included.
func (s *Sitting) Left() int { return len(s.queue) }

// Rated counts the cards whose rating was recorded.
func (s *Sitting) Rated() int { return s.rated }

// Current is the question to ask. There must be one left.
func (s *Sitting) Current() Question { return s.queue[0] }

// Skip passes over the current question, and leaves its card due.
func (s *Sitting) Skip() { s.queue = s.queue[1:] }

// Rate answers the current question. If the rating cannot be recorded, the question stays.
func (s *Sitting) Rate(rating history.Rating) error {
	asked := s.Current()
	if !asked.Repeat {
		if err := s.record(asked.Card, rating); err != nil {
			return err
		}
		s.rated++
	}
	s.Skip()
	// SM-2 asks a shaky card again in the same sitting, without rescheduling it.
	if rating == history.Again || rating == history.Hard {
		// A round ends the sitting, so the repeat must come before any.
		at := slices.IndexFunc(s.queue, Question.StartsRound)
		if at < 0 {
			at = len(s.queue)
		}
		s.queue = slices.Insert(s.queue, at, Question{Card: asked.Card, Repeat: true})
	}
	return nil
}
