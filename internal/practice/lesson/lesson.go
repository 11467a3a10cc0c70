// Package lesson parses a kata's lesson, hints and cards. A private kata may lack any of them, which is no error.
package lesson

import (
	"errors"
	"fmt"
	"path/filepath"

	"example.com/inflight/grader"
	"example.com/inflight/katas"
)

// Load returns a kata's lesson. Each section is one page, and a kata with no lesson has none.
func Load(kata grader.Kata) (Document, error) { return load(kata, "LESSON.md", kata.Lesson()) }

// PrimerName is what the primer is called, where a kata's name would stand.
const PrimerName = "basics"

// Primer returns the lesson that comes before the first kata.
func Primer() (Document, error) {
	source, err := katas.Markdown.ReadFile("BASICS.md")
	if err != nil {
		return Document{}, err
	}
	return parse(source)
}

// Hints are a kata's hints, from the nudge to the outline.
type Hints []Section

// LoadHints returns a kata's hints.
func LoadHints(kata grader.Kata) (Hints, error) {
	doc, err := load(kata, "HINTS.md", kata.Hints())
	return doc.Sections, err
}

// Markdown returns the hint at index i under a heading that numbers it.
func (h Hints) Markdown(i int) string {
	return fmt.Sprintf("## Hint %d of %d: %s\n\n%s", i+1, len(h), h[i].Title, h[i].Markdown())
}

// Card is one question for review. Both of its sides are Markdown.
type Card struct {
	ID       string
	Question string
	Answer   string
}

// StartsRound reports whether the card is answered by writing the kata from memory.
func (c Card) StartsRound() bool { return c.ID == "from-memory" }

// Cards returns a kata's cards.
func Cards(kata grader.Kata) ([]Card, error) {
	doc, err := load(kata, "CARDS.md", kata.Cards())
	if err != nil {
		return nil, err
	}
	var cards []Card
	for _, section := range doc.Sections {
		card, parts := Card{ID: section.Title}, section.Parts
		switch {
		case card.StartsRound() && len(parts) == 1 && !parts[0].Answer:
			card.Question = parts[0].Markdown
		case !card.StartsRound() && len(parts) == 2 && !parts[0].Answer && parts[1].Answer:
			card.Question, card.Answer = parts[0].Markdown, parts[1].Markdown
		default:
			return nil, fault(kata, "CARDS.md",
				fmt.Errorf("card %s must be a question and one answer (from-memory has no answer)", card.ID))
		}
		cards = append(cards, card)
	}
	return cards, nil
}

// Check reports whatever is malformed in a kata's lesson, hints and cards.
func Check(kata grader.Kata) error {
	_, lessonErr := Load(kata)
	_, hintsErr := LoadHints(kata)
	_, cardsErr := Cards(kata)
	return errors.Join(lessonErr, hintsErr, cardsErr)
}

func load(kata grader.Kata, file, source string) (Document, error) {
	doc, err := parse([]byte(source))
	if err != nil {
		return Document{}, fault(kata, file, err)
	}
	return doc, nil
}

func fault(kata grader.Kata, file string, err error) error {
	return fmt.Errorf("%w: %s: %w", grader.ErrBadKata, filepath.Join(kata.Arg(), file), err)
}
