// Package overview sums up a learner's progress through all the katas, and suggests what to do next.
package overview

import (
	"example.com/inflight/grader"
	"example.com/inflight/internal/practice/history"
	"example.com/inflight/internal/practice/progress"
	"example.com/inflight/internal/practice/review"
)

// Overview is a learner's progress through some katas.
type Overview struct {
	Katas    []Entry
	CardsDue int
	Next     Suggestion
	// Faults has an error for each kata whose cards could not be counted.
	Faults []error
}

// Entry is the progress in one kata.
type Entry struct {
	Kata     grader.Kata
	Progress progress.Kata
	CardsDue int
}

// Of sums up the records. Due holds the cards that are due now. There must be at least one kata.
func Of(katas []grader.Kata, records []history.Record, due review.Deck) Overview {
	all := Overview{CardsDue: len(due)}
	for _, kata := range katas {
		entry := Entry{Kata: kata, Progress: progress.Of(kata.ID(), records)}
		for _, card := range due {
			if card.Kata.ID() == kata.ID() {
				entry.CardsDue++
			}
		}
		all.Katas = append(all.Katas, entry)
	}
	all.Next = all.suggest()
	return all
}
