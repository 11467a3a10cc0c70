// Package lesson reads each kata's brief, lesson, hints and cards.
package lesson

import (
	"fmt"
	"path"

	"example.com/inflight/grader"
	"example.com/inflight/katas"
)

// Brief returns a kata's README as Markdown.
func Brief(kata grader.Kata) (string, error) {
	source, err := read(kata, "README.md")
	return string(source), err
}

// Load returns a kata's lesson. Each section is one page.
func Load(kata grader.Kata) (Document, error) { return load(kata, "LESSON.md") }

// Hints are a kata's hints, from the nudge to the outline.
type Hints []Section

// LoadHints returns a kata's hints.
func LoadHints(kata grader.Kata) (Hints, error) {
	doc, err := load(kata, "HINTS.md")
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
	doc, err := load(kata, "CARDS.md")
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
			return nil, fmt.Errorf("%s/CARDS.md: card %s must be a question and one answer (from-memory has no answer)",
				kata.Name, card.ID)
		}
		cards = append(cards, card)
	}
	return cards, nil
}

func load(kata grader.Kata, file string) (Document, error) {
	source, err := read(kata, file)
	if err != nil {
		return Document{}, err
	}
	doc, err := parse(source)
	if err != nil {
		return Document{}, fmt.Errorf("%s/%s: %w", kata.Name, file, err)
	}
	if len(doc.Sections) == 0 {
		return Document{}, fmt.Errorf("%s/%s has no sections", kata.Name, file)
	}
	return doc, nil
}

func read(kata grader.Kata, file string) ([]byte, error) {
	source, err := katas.Markdown.ReadFile(path.Join(kata.Name, file))
	if err != nil {
		return nil, fmt.Errorf("this build of kata lacks a file: %w", err)
	}
	return source, nil
}
