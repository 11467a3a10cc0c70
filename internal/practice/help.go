package practice

import (
	"context"
	"errors"

	"example.com/inflight/grader"
	"example.com/inflight/internal/practice/history"
	"example.com/inflight/internal/practice/lesson"
	"example.com/inflight/internal/practice/progress"
	"example.com/inflight/internal/practice/round"
	"example.com/inflight/internal/teaching"
)

// ErrInMock refuses help while a mock interview is running.
var ErrInMock = errors.New("a mock interview of this kata is running, and it has no hints; finish or quit it first")

// Hint is the answer to a request for a hint.
type Hint struct {
	All lesson.Hints // empty if the kata has none
	// Given ends with the new hint, unless they had all been given.
	Given    progress.Hints
	AllGiven bool
}

// Hint gives a kata's next hint, and records that. It grades the learner's code, to speak to the rule that is failing.
// If only the recording fails, the hint is returned with the error.
func (s Session) Hint(ctx context.Context, kata grader.Kata) (Hint, error) {
	hints, err := lesson.LoadHints(kata)
	if err != nil {
		return Hint{}, err
	}
	past, err := s.Progress(kata)
	if err != nil {
		return Hint{}, err
	}
	if s.inMock(kata, past) {
		return Hint{}, ErrInMock
	}
	failing := s.failingRule(ctx, kata, past)
	if ctx.Err() != nil {
		return Hint{}, ctx.Err()
	}
	record, ok := past.Hints.Next(len(hints), failing)
	if !ok {
		return Hint{All: hints, Given: past.Hints, AllGiven: true}, nil
	}
	return Hint{All: hints, Given: past.Hints.With(record)}, s.record(kata, record)
}

// inMock goes by the lock, since a mock interview that was killed is unfinished for ever.
func (s Session) inMock(kata grader.Kata, past progress.Kata) bool {
	if latest, _ := past.Latest(); !latest.Mock || latest.Outcome != progress.Unfinished {
		return false
	}
	lock, err := round.Acquire(s.Workspace, kata)
	if err == nil {
		defer lock.Close()
	}
	return errors.Is(err, round.ErrRunning)
}

// failingRule is empty if the code is the stub, passes or cannot be graded. The kata's own hints serve then.
func (s Session) failingRule(ctx context.Context, kata grader.Kata, past progress.Kata) teaching.Rule {
	code, err := s.Workspace.Snapshot(kata)
	if err != nil || len(code.Files) == 0 || code.IsStub(kata) {
		return teaching.Rule{}
	}
	options := grader.Options{Seed: grader.DefaultSeed}
	if open, ok := past.Unfinished(); ok {
		options.Strict, options.First = open.Strict, open.Replays
	}
	failures := round.Failures(kata.Grade(ctx, grader.Submission{Path: s.Workspace.KataDir(kata)}, options))
	if len(failures) == 0 {
		return teaching.Rule{}
	}
	return kata.Teaching().Rule(failures[0].Rule)
}

// ReferenceUnlocked reports whether a kata's reference can be shown without asking first.
func (s Session) ReferenceUnlocked(kata grader.Kata) (bool, error) {
	past, err := s.Progress(kata)
	return past.Solved(), err
}

// RecordUntimedPass records that the learner's code passed outside a round, unless the kata is solved already.
func (s Session) RecordUntimedPass(kata grader.Kata) error {
	past, err := s.Progress(kata)
	if err != nil || past.Solved() {
		return err
	}
	// The format wants a round on every pass.
	return s.record(kata, history.Record{Kind: history.Passed, Round: "untimed", Untimed: true})
}
