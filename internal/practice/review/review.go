// Package review decides when each card is asked.
package review

import (
	"slices"
	"time"

	"example.com/inflight/grader"
	"example.com/inflight/internal/practice/history"
	"example.com/inflight/internal/practice/lesson"
	"example.com/inflight/internal/practice/progress"
)

// Card is a card that has joined the reviews.
type Card struct {
	lesson.Card
	Kata grader.Kata
	// Due is the start of the day on which to ask it; zero for a new card.
	Due time.Time
}

// Deck is a list of cards.
type Deck []Card

// DeckOf returns a kata's cards, or none until it is learned or passed. Days begin at midnight in zone.
func DeckOf(kata grader.Kata, past progress.Kata, zone *time.Location) (Deck, error) {
	if !past.Learned && !past.Solved() {
		return nil, nil
	}
	cards, err := lesson.Cards(kata)
	if err != nil {
		return nil, err
	}
	var deck Deck
	for _, card := range cards {
		var s schedule
		for _, answer := range answers(card, past) {
			// An early round, or the same card in two terminals, must not stretch the interval.
			if at := answer.at.In(zone); s.isDue(at) {
				s = s.after(answer.rating, at)
			}
		}
		deck = append(deck, Card{Card: card, Kata: kata, Due: s.due})
	}
	return deck, nil
}

type answer struct {
	rating history.Rating
	at     time.Time
}

// answers lists a card's reviews. Those of the from-memory card are the rounds begun from the stub.
func answers(card lesson.Card, past progress.Kata) []answer {
	var all []answer
	if card.StartsRound() {
		for _, round := range past.Rounds {
			if round.FromStub && !round.Decided.IsZero() {
				all = append(all, answer{rate(round), round.Decided})
			}
		}
		return all
	}
	for _, record := range past.Reviews {
		if record.Card == card.ID {
			all = append(all, answer{record.Rating, record.At})
		}
	}
	return all
}

func rate(round progress.Round) history.Rating {
	switch {
	case round.Outcome != progress.PassedInTime:
		return history.Again
	case len(round.Hints) > 0:
		return history.Hard
	}
	return history.Good
}

// DueAt returns the cards to ask now. Those that start a round come last.
func (d Deck) DueAt(now time.Time) Deck {
	var recall, rounds Deck
	for _, card := range d {
		switch {
		case now.Before(card.Due):
		case card.StartsRound():
			rounds = append(rounds, card)
		default:
			recall = append(recall, card)
		}
	}
	return append(recall, rounds...)
}

// NextDue returns the earliest day on which a card is due. The deck must not be empty.
func (d Deck) NextDue() time.Time {
	return slices.MinFunc(d, func(a, b Card) int { return a.Due.Compare(b.Due) }).Due
}
