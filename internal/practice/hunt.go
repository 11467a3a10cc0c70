package practice

import (
	"cmp"
	"errors"
	"time"

	"example.com/inflight/internal/practice/coach"
	"example.com/inflight/internal/practice/history"
	"example.com/inflight/internal/practice/progress"
	"example.com/inflight/internal/practice/round"
	"example.com/inflight/internal/practice/workspace"
)

// HuntLength is the time that a hunt gets unless told otherwise.
const HuntLength = 5 * time.Minute

// PlanHunt is Plan for a hunt. It resumes that hunt if it is unfinished, unless limit asks for another length.
func (s Session) PlanHunt(hunt coach.Hunt, limit time.Duration) (*Plan, error) {
	if !s.InWorkspace() {
		return nil, workspace.ErrNotFound
	}
	// A bug that breaks only a stretch rule must still be fixed.
	w, kata := s.Workspace.Hunts(), hunt.Kata.Require(hunt.Breaks)
	lock, err := round.Acquire(w, kata)
	if err != nil {
		return nil, err
	}
	plan := &Plan{
		workspace: w, kata: kata, lock: lock, hunt: &hunt.Hunt,
		limit: cmp.Or(limit, HuntLength), terms: history.Terms{Hunt: hunt.ID},
	}
	records, err := s.records()
	if err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	if old, ok := progress.Of(w.Key(kata), records).Unfinished(); ok {
		code, err := w.Snapshot(kata)
		plan.unfinished = &old
		plan.resume = old.Hunt == hunt.ID && Request{Limit: limit}.resumes(old) && err == nil && len(code.Files) > 0
	}
	return plan, nil
}
