// Package practice holds the rules of practice: when a round resumes, which hint
// comes next, which cards are due and what to do next.
//
// A Session applies them to one workspace. It returns data, and never prints or
// asks, so any front end can drive it. The packages below this one are its parts:
//
//	workspace  the learner's folders and code
//	history    the append-only record of what they did
//	progress   what that record means for one kata
//	lesson     a kata's lesson, hints and cards
//	round      one timed round, graded on every save
//	review     when each card is asked
//	coach      weak spots, progress over time, and which hunt or interview comes next
//	overview   progress through all the katas
package practice

import (
	"example.com/inflight/grader"
	"example.com/inflight/internal/practice/history"
	"example.com/inflight/internal/practice/progress"
	"example.com/inflight/internal/practice/workspace"
)

// Session is a learner's use of a workspace. Other processes may be using it too,
// so each method reads the history afresh. The zero value is a session outside
// any workspace: its history is empty, and it can record nothing.
type Session struct {
	Workspace workspace.Workspace
	History   history.File
	// Damage lists the lines of the history that were skipped when it was opened.
	Damage []history.Damage
}

// Open starts a session in the workspace that holds dir, an absolute path.
// If there is none, the error is workspace.ErrNotFound.
func Open(dir string) (Session, error) {
	w, err := workspace.Find(dir)
	if err != nil {
		return Session{}, err
	}
	s := Session{Workspace: w, History: history.In(w.StateDir())}
	_, s.Damage, err = s.History.Read()
	return s, err
}

// InWorkspace is false for the zero Session.
func (s Session) InWorkspace() bool { return s.Workspace.Root != "" }

// Progress returns what the history holds of a kata.
func (s Session) Progress(kata grader.Kata) (progress.Kata, error) {
	records, err := s.records()
	return progress.Of(kata.ID(), records), err
}

func (s Session) records() ([]history.Record, error) {
	if !s.InWorkspace() {
		return nil, nil
	}
	records, _, err := s.History.Read()
	return records, err
}

func (s Session) record(kata grader.Kata, record history.Record) error {
	if !s.InWorkspace() {
		return workspace.ErrNotFound
	}
	record.Kata = kata.ID()
	return s.History.Append(record)
}
