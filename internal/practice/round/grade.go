package round

import (
	"context"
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
	options := grader.Options{Seed: grader.DefaultSeed, First: r.state.Replays, Progress: func(message string) {
		select {
		case r.progress <- message:
		default:
		}
	}}
	go func() {
		result := r.grade(ctx, s.Snapshot, options)
		r.results <- graded{save: s, result: result, done: time.Now()}
	}()
}

// grade judges a snapshot, never the live folder, which may change at any moment.
func (r *Round) grade(ctx context.Context, snapshot workspace.Snapshot, options grader.Options) report.Result {
	l := r.lock
	live := l.workspace.Shorten(l.workspace.KataDir(l.kata))
	if len(snapshot.Files) == 1 && !snapshot.MidSave() {
		file := snapshot.Files[0]
		sub := grader.Submission{Path: filepath.Join(live, file.Name), Source: file.Data}
		return r.Grade(ctx, sub, options)
	}
	dir := l.path("snapshot")
	defer os.RemoveAll(dir)
	if err := writeSnapshot(dir, snapshot); err != nil {
		return report.Result{Kata: l.kata.Name, Submission: live, Verdict: report.Error,
			Message: "cannot copy your files for grading: " + err.Error()}
	}
	result := r.Grade(ctx, grader.Submission{Path: dir}, options)
	result.Submission, result.Message = live, strings.ReplaceAll(result.Message, dir, live)
	return result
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
// code, newly judged. The untouched stub does not count, and nor does a failure of the grader.
func (r *Round) accept(g graded) {
	r.grading, r.busyWith, r.last = false, "", &g
	repeat := g.Hash == r.state.LastSource && g.result.Verdict == r.state.LastVerdict
	if g.result.Verdict == report.Error || g.result.Untouched || repeat {
		return
	}
	r.record(history.Record{
		Kind: history.Attempted, Elapsed: history.InMillis(g.at),
		Verdict: g.result.Verdict, Missed: broken(g.result, true), Source: g.Hash, Replays: replays(g.result),
	})
}

// replays lists the tokens of a result's failures.
func replays(result report.Result) []string {
	var tokens []string
	for _, check := range result.Checks {
		if check.Replay != "" {
			tokens = append(tokens, check.Replay)
		}
	}
	return tokens
}

// broken lists the required rules, or else the stretch rules, that the learner's code broke.
func broken(result report.Result, required bool) []string {
	var rules []string
	for _, check := range result.Checks {
		if check.Status == report.Broken && check.Required == required && !result.Untouched {
			rules = append(rules, check.Rule)
		}
	}
	return rules
}
