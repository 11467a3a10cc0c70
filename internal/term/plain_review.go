package term

import (
	"time"

	"example.com/inflight/grader"
	"example.com/inflight/internal/english"
	"example.com/inflight/internal/practice/review"
)

// NoCardsYet says how to get a kata's cards into the reviews. Scope is as for NextDue.
func (c Console) NoCardsYet(scope string, kata grader.Kata) {
	command := "learn"
	if kata.Lesson() == "" {
		command = "practice"
	}
	c.Printf("No cards%s yet: they join when you finish a lesson or pass a round.\n", scope)
	c.Printf("To begin: kata %s %s\n", command, Arg(kata))
}

// NextDue says when to review again. The deck must not be empty. Scope is empty, or names one kata: " of pool".
func (c Console) NextDue(scope string, deck review.Deck, now time.Time) {
	if due := deck.DueAt(now); len(due) > 0 {
		c.Printf("%s%s still due.\n", english.Count(len(due), "card"), scope)
		return
	}
	day := deck.NextDue()
	cards := english.Count(len(deck.DueAt(day)), "card")
	c.Printf("No cards%s are due. Next: %s on %s.\n", scope, cards, day.Format("Monday 2 January"))
}

// Cards prints cards with their answers, for when there is no terminal to ask them in.
func (c Console) Cards(deck review.Deck) {
	for _, card := range deck {
		text := "## " + card.Kata.Name + ": " + card.ID + "\n\n" + card.Question
		if card.StartsRound() {
			text += "\n\nTo start the round: `kata practice " + Arg(card.Kata) + " --fresh`"
		} else {
			text += "\n\n**Answer**\n\n" + card.Answer
		}
		c.Markdown(text)
		c.Printf("\n")
	}
}
