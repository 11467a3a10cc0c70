package round

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"example.com/inflight/grader"
	"example.com/inflight/internal/practice/history"
	"example.com/inflight/internal/practice/progress"
	"example.com/inflight/internal/practice/workspace"
)

// ErrRunning means that another process is running a round of the same kata.
var ErrRunning = errors.New("is already running in this workspace; quit that one first")

// Lock is the sole right to run a kata's rounds in a workspace: two at once would
// grade the same files. The system frees it if its holder is killed.
type Lock struct {
	workspace workspace.Workspace
	kata      grader.Kata
	history   history.File
	file      *flock.Flock
}

// Acquire takes a kata's lock, without waiting.
func Acquire(w workspace.Workspace, kata grader.Kata) (*Lock, error) {
	l := &Lock{workspace: w, kata: kata, history: history.In(w.StateDir())}
	if err := os.MkdirAll(l.path(""), 0o777); err != nil {
		return nil, fmt.Errorf("cannot keep a round in this workspace: %w", err)
	}
	l.file = flock.New(l.path("lock"))
	if locked, err := l.file.TryLock(); err != nil {
		return nil, fmt.Errorf("cannot keep a round in this workspace: %w", err)
	} else if !locked {
		return nil, fmt.Errorf("%s of %s %w", w.Activity(), kata.Name, ErrRunning)
	}
	return l, nil
}

// Close releases the lock.
func (l *Lock) Close() error { return l.file.Close() }

func (l *Lock) path(name string) string {
	return filepath.Join(l.workspace.StateDir(), "rounds", l.key(), name)
}

func (l *Lock) key() string { return l.workspace.Key(l.kata) }

// Abandon ends an unfinished round without a result.
func (l *Lock) Abandon(round progress.Round) error {
	return l.history.Append(history.Record{Kind: history.Abandoned, Kata: l.key(), Round: round.ID})
}

// checkpoint is the clock of a running round. It changes every second, which is
// too often for the history, and matters only after a kill.
type checkpoint struct {
	Round   string         `json:"round"`
	Elapsed history.Millis `json:"elapsed_ms"`
}

func (l *Lock) saveClock(id string, elapsed time.Duration) error {
	data, err := json.Marshal(checkpoint{Round: id, Elapsed: history.InMillis(elapsed)})
	if err != nil {
		return err
	}
	if err := os.WriteFile(l.path("clock.new"), data, 0o666); err != nil {
		return err
	}
	return os.Rename(l.path("clock.new"), l.path("clock"))
}

// elapsed falls back on the round's last record when the checkpoint is lost or another round's.
func (l *Lock) elapsed(round progress.Round) time.Duration {
	var saved checkpoint
	data, err := os.ReadFile(l.path("clock"))
	if err != nil || json.Unmarshal(data, &saved) != nil || saved.Round != round.ID {
		saved = checkpoint{}
	}
	return min(max(round.Elapsed, saved.Elapsed.Duration()), round.Limit)
}
