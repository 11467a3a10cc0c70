package practice

import (
	"time"

	"example.com/inflight/grader"
	"example.com/inflight/internal/practice/coach"
	"example.com/inflight/internal/practice/history"
	"example.com/inflight/internal/practice/lesson"
	"example.com/inflight/internal/practice/overview"
	"example.com/inflight/internal/practice/progress"
	"example.com/inflight/internal/practice/review"
)

// FinishLesson records that a kata's lesson was read to its end, so its cards join the reviews.
func (s Session) FinishLesson(kata grader.Kata) error {
	return s.record(kata, history.Record{Kind: history.Learned})
}

// FinishPrimer records that the primer was read to its end.
func (s Session) FinishPrimer() error {
	return s.record(grader.Kata{Name: lesson.PrimerName}, history.Record{Kind: history.Learned})
}

// Cards are the cards of some katas that have joined the reviews.
type Cards struct {
	review.Deck
	// Faults has an error for each kata that was left out, because its cards are malformed.
	Faults []error
}

// Cards gathers the katas' cards. Days begin at midnight in zone.
func (s Session) Cards(katas []grader.Kata, zone *time.Location) (Cards, error) {
	records, err := s.records()
	return cardsOf(katas, records, zone), err
}

func cardsOf(katas []grader.Kata, records []history.Record, zone *time.Location) Cards {
	var all Cards
	for _, kata := range katas {
		deck, err := review.DeckOf(kata, progress.Of(kata.ID(), records), zone)
		if err != nil {
			all.Faults = append(all.Faults, err)
		}
		all.Deck = append(all.Deck, deck...)
	}
	return all
}

// Review starts a sitting whose ratings go into the history.
func (s Session) Review(cards review.Deck) *review.Sitting {
	return review.NewSitting(cards, func(card review.Card, rating history.Rating) error {
		return s.record(card.Kata, history.Record{Kind: history.Reviewed, Card: card.ID, Rating: rating})
	})
}

// Overview sums up the progress through the katas as things stand at now.
func (s Session) Overview(katas []grader.Kata, now time.Time) (overview.Overview, error) {
	records, err := s.records()
	cards := cardsOf(katas, records, now.Location())
	all := overview.Of(katas, records, cards.DueAt(now), now)
	all.Faults = cards.Faults
	if !s.InWorkspace() {
		all.Next = overview.Suggestion{Action: overview.MakeWorkspace}
	}
	return all, err
}

// Learner gathers what the history holds of the katas, for the coach.
func (s Session) Learner(katas []grader.Kata) (coach.Learner, error) {
	records, err := s.records()
	return coach.Of(katas, records), err
}
