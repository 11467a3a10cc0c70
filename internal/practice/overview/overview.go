// Package overview sums up a learner's progress through all the katas, and suggests what to do next.
package overview

import (
	"example.com/inflight/grader"
	"example.com/inflight/internal/practice/coach"
	"example.com/inflight/internal/practice/history"
	"example.com/inflight/internal/practice/lesson"
	"example.com/inflight/internal/practice/progress"
	"example.com/inflight/internal/practice/review"
	"slices"
	"time"
)

// Overview is a learner's progress through some katas.
type Overview struct {
	Katas    []Entry
	CardsDue int
	// Next is the thing to do next, and NextRound the round to play if it must be one.
	Next, NextRound Suggestion
	// Faults has an error for each kata whose cards could not be counted.
	Faults []error
}

// Entry is the progress in one kata.
type Entry struct {
	Kata     grader.Kata
	Progress progress.Kata
	CardsDue int
	// RecallDue is set if one of those cards asks for the kata from memory.
	RecallDue bool
}

// Of sums up the records. Due holds the cards that are due now. There must be at least one kata.
func Of(katas []grader.Kata, records []history.Record, due review.Deck, now time.Time) Overview {
	all := Overview{CardsDue: len(due)}
	for _, kata := range katas {
		entry := Entry{Kata: kata, Progress: progress.Of(kata.ID(), records)}
		for _, card := range due {
			if card.Kata.ID() == kata.ID() {
				entry.CardsDue++
				entry.RecallDue = entry.RecallDue || card.StartsRound()
			}
		}
		all.Katas = append(all.Katas, entry)
	}
	all.NextRound = all.suggestRound(coach.Of(katas, records), now)
	all.Next = all.suggest(progress.Of(lesson.PrimerName, records).Learned)
	return all
}

// Topic is the katas that share one. Its name is empty for the private katas that give none.
type Topic struct {
	Name  string
	Katas []Entry
}

// ByTopic groups the katas, and puts each topic where its first kata comes.
func (o Overview) ByTopic() (topics []Topic) {
	for _, entry := range o.Katas {
		name := entry.Kata.Teaching().Topic
		i := slices.IndexFunc(topics, func(t Topic) bool { return t.Name == name })
		if i < 0 {
			i, topics = len(topics), append(topics, Topic{Name: name})
		}
		topics[i].Katas = append(topics[i].Katas, entry)
	}
	return topics
}
