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
	return Treatment{Lesson: l.pageFor(spot), Cards: l.CardsOn(spot.Mistake), Hunts: hunts}
}

// pageFor prefers the lessons of the katas in which the mistake was made, but they may not speak of it.
func (l Learner) pageFor(spot WeakSpot) *Page {
	var places, all []grader.Kata
	for _, place := range spot.Places {
		places = append(places, place.Kata)
	}
	if page := pageOn(spot.Mistake, places); page != nil {
		return page
	}
	for _, record := range l {
		all = append(all, record.Kata)
	}
	return pageOn(spot.Mistake, all)
}

// pageOn is the page of the katas' lessons that says most on a mistake, or nil if none says anything.
func pageOn(mistake teaching.Mistake, katas []grader.Kata) (best *Page) {
	words, most := wordsOf(mistake), 0
	for _, kata := range katas {
		doc, _ := lesson.Load(kata) // a malformed one treats nothing, and kata learn reports it
		for i, section := range doc.Sections {
			if mentions := len(words.FindAllStringIndex(section.Markdown(), -1)); mentions > most {
				best, most = &Page{Kata: kata, Number: i + 1, Title: section.Title}, mentions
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
