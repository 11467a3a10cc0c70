package practice

import (
	"example.com/inflight/grader"
	"example.com/inflight/internal/practice/lesson"
	"example.com/inflight/internal/practice/progress"
)

// Hint is the answer to a request for a hint.
type Hint struct {
	All lesson.Hints // empty if the kata has none
	// Index is the new hint's place in All, unless they had all been given.
	Index    int
	AllGiven bool
}

// Hint gives a kata's next hint, and records that. If only the recording fails, the hint is returned with the error.
func (s Session) Hint(kata grader.Kata) (Hint, error) {
	hints, err := lesson.LoadHints(kata)
	if err != nil {
		return Hint{}, err
	}
	past, err := s.Progress(kata)
	if err != nil {
		return Hint{}, err
	}
	record, ok := progress.NextHint(past.Hints, len(hints))
	if !ok {
		return Hint{All: hints, AllGiven: true}, nil
	}
	return Hint{All: hints, Index: past.Hints}, s.record(kata, record)
}

// ReferenceUnlocked reports whether a kata's reference can be shown without asking first.
func (s Session) ReferenceUnlocked(kata grader.Kata) (bool, error) {
	past, err := s.Progress(kata)
	return past.Solved(), err
}
