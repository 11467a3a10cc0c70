package practice

import (
	"math/rand/v2"

	"example.com/inflight/grader"
	"example.com/inflight/internal/practice/coach"
)

// DrawMock draws one of the katas for a mock interview.
func (s Session) DrawMock(katas []grader.Kata) (grader.Kata, error) {
	learner, err := s.Learner(katas)
	halfDone := func(record coach.Record) bool {
		code, err := s.Workspace.Snapshot(record.Kata)
		return err != nil || len(code.Files) > 0 && !code.IsStub(record.Kata) && !record.Progress.Solved()
	}
	return learner.MockKata(halfDone, rand.New(rand.NewPCG(rand.Uint64(), 0))), err
}
