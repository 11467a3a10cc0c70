package coach

import (
	"regexp"

	"example.com/inflight/grader"
	"example.com/inflight/internal/practice/lesson"
	"example.com/inflight/internal/practice/review"
	"example.com/inflight/internal/teaching"
)

// Treatment is the material that deals with a weak spot. Any part may be missing.
type Treatment struct {
	Lesson *Page
	Cards  review.Deck
	Hunts  []Hunt
}

// Page is one page of a kata's lesson.
type Page struct {
	Kata   grader.Kata
	Number int // from 1
	Title  string
}

func wordsOf(mistake teaching.Mistake) *regexp.Regexp {
	return regexp.MustCompile("(?i)" + kinds[mistake].words)
}

// Treat finds what deals with a weak spot. Hunts are those to choose from.
func (l Learner) Treat(spot WeakSpot, hunts []Hunt) Treatment {
	hunts = Filter{Mistake: spot.Mistake}.Of(hunts)
	return Treatment{Lesson: pageOn(spot), Cards: l.CardsOn(spot.Mistake), Hunts: hunts}
}

// pageOn is the page that says most on a mistake, among the lessons of the katas in which it was made.
func pageOn(spot WeakSpot) (best *Page) {
	words, most := wordsOf(spot.Mistake), -1
	for _, place := range spot.Places {
		doc, _ := lesson.Load(place.Kata) // a malformed one treats nothing, and kata learn reports it
		for i, section := range doc.Sections {
			if mentions := len(words.FindAllStringIndex(section.Markdown(), -1)); mentions > most {
				best, most = &Page{Kata: place.Kata, Number: i + 1, Title: section.Title}, mentions
			}
		}
	}
	return best
}

// CardsOn lists the cards that speak of a mistake, due or not, in the katas that the learner has met.
func (l Learner) CardsOn(mistake teaching.Mistake) (deck review.Deck) {
	words := wordsOf(mistake)
	for _, record := range l {
		if !record.met() {
			continue
		}
		cards, _ := lesson.Cards(record.Kata) // malformed ones treat nothing, and kata review reports them
		for _, card := range cards {
			if !card.StartsRound() && words.MatchString(card.Question+"\n"+card.Answer) {
				deck = append(deck, review.Card{Card: card, Kata: record.Kata})
			}
		}
	}
	return deck
}
