package term

import (
	"time"

	"example.com/inflight/grader"
	"example.com/inflight/internal/english"
	"example.com/inflight/internal/practice/review"
)

// NoCardsYet says how to get a kata's cards into the reviews.
func (c Console) NoCardsYet(kata grader.Kata) {
	command := "learn"
	if kata.Lesson() == "" {
		command = "practice"
	}
	c.Printf("No cards yet: they join when you finish a lesson or pass a round.\n")
	c.Printf("To begin: kata %s %s\n", command, Arg(kata))
}

// NextDue says when to review again. The deck must not be empty.
func (c Console) NextDue(deck review.Deck, now time.Time) {
	if due := deck.DueAt(now); len(due) > 0 {
		c.Printf("%s still due.\n", english.Count(len(due), "card"))
		return
	}
	day := deck.NextDue()
	cards := english.Count(len(deck.DueAt(day)), "card")
	c.Printf("No cards are due. Next: %s on %s.\n", cards, day.Format("Monday 2 January"))
}

// Cards prints the due cards with their answers, for when there is no terminal to ask them in.
func (c Console) Cards(due review.Deck) {
	for _, card := range due {
		text := "## " + card.Kata.Name + ": " + card.ID + "\n\n" + card.Question
		if card.StartsRound() {
			text += "\n\nTo start the round: `kata practice " + Arg(card.Kata) + " --fresh`"
		} else {
			text += "\n\n**Answer**\n\n" + card.Answer
		}
		c.Markdown(text)
		c.Printf("\n")
	}
	c.Printf("%s due. To rate them, run kata review in a terminal.\n", english.Count(len(due), "card"))
}
