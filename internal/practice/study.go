package practice

import (
	"time"

	"example.com/inflight/grader"
	"example.com/inflight/internal/practice/history"
	"example.com/inflight/internal/practice/overview"
	"example.com/inflight/internal/practice/progress"
	"example.com/inflight/internal/practice/review"
)

// FinishLesson records that a kata's lesson was read to its end, so its cards join the reviews.
func (s Session) FinishLesson(kata grader.Kata) error {
	return s.record(kata, history.Record{Kind: history.Learned})
}

// Deck returns the katas' cards that have joined the reviews. Days begin at midnight in zone.
func (s Session) Deck(katas []grader.Kata, zone *time.Location) (review.Deck, error) {
	records, err := s.records()
	if err != nil {
		return nil, err
	}
	var all review.Deck
	for _, kata := range katas {
		deck, err := review.DeckOf(kata, progress.Of(kata.Name, records), zone)
		if err != nil {
			return nil, err
		}
		all = append(all, deck...)
	}
	return all, nil
}

// Review starts a sitting whose ratings go into the history.
func (s Session) Review(cards review.Deck) *review.Sitting {
	return review.NewSitting(cards, func(card review.Card, rating history.Rating) error {
		return s.record(card.Kata, history.Record{Kind: history.Reviewed, Card: card.ID, Rating: rating})
	})
}

// Overview sums up the progress through the katas as things stand at now.
func (s Session) Overview(katas []grader.Kata, now time.Time) (overview.Overview, error) {
	deck, err := s.Deck(katas, now.Location())
	if err != nil {
		return overview.Overview{}, err
	}
	records, err := s.records()
	all := overview.Of(katas, records, deck.DueAt(now))
	if !s.InWorkspace() {
		all.Next = overview.Suggestion{Action: overview.MakeWorkspace}
	}
	return all, err
}
