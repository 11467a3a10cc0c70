package practice

import (
	"errors"

	"example.com/inflight/grader"
	"example.com/inflight/internal/practice/round"
	"example.com/inflight/internal/practice/workspace"
)

// Reset says what Session.Reset did.
type Reset struct {
	// Done is set once the stub is back.
	Done bool
	workspace.Replaced
	// EndedRound is set if a round was waiting to be resumed.
	EndedRound bool
}

// Reset restores a kata's stub, and ends its unfinished round. A round that is running goes on.
// Even with an error, the result says what was done.
func (s Session) Reset(kata grader.Kata) (Reset, error) {
	if !s.InWorkspace() {
		return Reset{}, workspace.ErrNotFound
	}
	if err := s.Workspace.AddIfNew(kata); err != nil {
		return Reset{}, err
	}
	replaced, err := s.Workspace.Reset(kata)
	if err != nil {
		return Reset{}, err
	}
	ended, err := s.endUnfinishedRound(kata)
	return Reset{Done: true, Replaced: replaced, EndedRound: ended}, err
}

func (s Session) endUnfinishedRound(kata grader.Kata) (ended bool, err error) {
	past, err := s.Progress(kata)
	old, unfinished := past.Unfinished()
	if err != nil || !unfinished {
		return false, err
	}
	lock, err := round.Acquire(s.Workspace, kata)
	if errors.Is(err, round.ErrRunning) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	defer lock.Close()
	err = lock.Abandon(old)
	return err == nil, err
}
