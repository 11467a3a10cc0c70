package round

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"example.com/inflight/grader"
	"example.com/inflight/grader/report"
	"example.com/inflight/internal/practice/history"
	"example.com/inflight/internal/practice/workspace"
)

// retryAfter is the wait before a save is graded again, when the grader could not judge it.
const retryAfter = 5 * time.Second

// GradeFunc is the signature of grader.Kata.Grade.
type GradeFunc func(context.Context, grader.Submission, grader.Options) report.Result

// graded is a save and its result.
type graded struct {
	save
	result report.Result
	done   time.Time
}

// settles reports whether g is a verdict on s.
func (g *graded) settles(s save) bool {
	return g != nil && g.Hash == s.Hash && g.result.Verdict != report.Error
}

// startGrading grades s unless the grader has only just failed on it.
func (r *Round) startGrading(ctx context.Context, s save) {
	if r.last != nil && r.last.Hash == s.Hash && !r.regrade && time.Since(r.last.done) < retryAfter {
		return
	}
	r.grading, r.regrade = true, false
	options := grader.Options{
		Seed: grader.DefaultSeed, First: r.state.Replays, Strict: r.state.Strict, StdlibOnly: r.state.StdlibOnly,
	}
	options.Progress = func(message string) {
		select {
		case r.progress <- message:
		default:
		}
	}
	go func() {
		result := r.grade(ctx, s.Snapshot, options)
		r.results <- graded{save: s, result: result, done: time.Now()}
	}()
}

// grade judges a snapshot, never the live folder, which may change at any moment.
func (r *Round) grade(ctx context.Context, snapshot workspace.Snapshot, options grader.Options) report.Result {
	l := r.lock
	dir, live := l.path("snapshot"), l.liveDir()
	defer os.RemoveAll(dir)
	sub, err := l.submit(snapshot, dir)
	if err != nil {
		return report.Result{Kata: l.kata.Name, Submission: live, Verdict: report.Error, Message: err.Error()}
	}
	result := r.Grade(ctx, sub, options)
	if sub.Source == nil {
		result.Submission, result.Message = live, strings.ReplaceAll(result.Message, dir, live)
	}
	return result
}

// Replay plays one of a result's failures again, on the code that was graded. It may be called during Run,
// one call at a time.
func (r *Round) Replay(ctx context.Context, result report.Result, token string) (grader.Walkthrough, error) {
	var files []workspace.File
	for _, file := range result.Files {
		files = append(files, workspace.File{Name: filepath.Base(file.Name), Data: []byte(file.Text)})
	}
	dir := r.lock.path("replay")
	defer os.RemoveAll(dir)
	sub, err := r.lock.submit(workspace.SnapshotOf(files...), dir)
	if err != nil {
		return grader.Walkthrough{}, err
	}
	return r.lock.kata.Replay(ctx, sub, token, grader.Options{Seed: grader.DefaultSeed})
}

func (l *Lock) liveDir() string { return l.workspace.Shorten(l.workspace.KataDir(l.kata)) }

// submit hands a lone file over in memory, and copies anything else to dir.
func (l *Lock) submit(snapshot workspace.Snapshot, dir string) (grader.Submission, error) {
	if len(snapshot.Files) == 1 && !snapshot.MidSave() {
		file := snapshot.Files[0]
		return grader.Submission{Path: filepath.Join(l.liveDir(), file.Name), Source: file.Data}, nil
	}
	if err := writeSnapshot(dir, snapshot); err != nil {
		return grader.Submission{}, fmt.Errorf("cannot copy your files for grading: %w", err)
	}
	return grader.Submission{Path: dir}, nil
}

func writeSnapshot(dir string, snapshot workspace.Snapshot) error {
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o777); err != nil {
		return err
	}
	for _, file := range snapshot.Files {
		if err := os.WriteFile(filepath.Join(dir, file.Name), file.Data, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// accept takes in a result, and records it if it is an attempt: the learner's own
// code, newly judged. The untouched stub or hunt does not count, and nor does a failure of the grader.
func (r *Round) accept(g graded) {
	r.grading, r.busyWith, r.last = false, "", &g
	if r.state.Mock {
		withoutHelp(&g.result)
	}
	if r.hunt != nil && g.settles(r.hunt.given) {
		r.hunt.failure = &g.result
		return
	}
	repeat := g.Hash == r.state.LastSource && g.result.Verdict == r.state.LastVerdict
	if g.result.Verdict == report.Error || g.result.Untouched || repeat {
		return
	}
	r.record(history.Record{
		Kind: history.Attempted, Elapsed: history.InMillis(g.at),
		Verdict: g.result.Verdict, Missed: broken(g.result, true), Found: findings(g.result),
		Source: g.Hash, Replays: replays(g.result),
	})
}
