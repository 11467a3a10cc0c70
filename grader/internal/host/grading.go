// Package host is the one route from a submission's files to a result. The packages
// beneath it read, rewrite, build, run and judge, and no others start a process.
package host

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"example.com/inflight/grader/internal/host/build"
	"example.com/inflight/grader/internal/host/catalog"
	"example.com/inflight/grader/internal/host/engine"
	"example.com/inflight/grader/internal/host/intake"
	"example.com/inflight/grader/report"
	"example.com/inflight/internal/address"
)

// Job is a submission to a kata; see grader.Submission and grader.Options.
type Job struct {
	Harness    fs.FS // the grader's own sources
	Kata       catalog.Kata
	Path       string
	Source     []byte
	StdlibOnly bool
	Progress   func(message string)
}

// Built is a job that has been read and linked, and can be graded any number of times. It must be closed.
type Built struct {
	// Program is nil if there is an Err. That is an *intake.Refusal if the submission is at fault.
	Program *engine.Program
	Err     error

	known report.Result // what was learnt on the way
}

// Build reads and links the job's submission.
func (j Job) Build(ctx context.Context) *Built {
	b := &Built{known: report.Result{
		Kata: j.Kata.Name, Submission: j.Path, Checks: engine.Unjudged(j.Kata), Isolation: report.NotRun,
	}}
	b.Program, b.Err = j.assemble(ctx, &b.known)
	return b
}

// Close removes the program's files.
func (b *Built) Close() {
	if b.Program != nil {
		b.Program.Close()
	}
}

// Grade runs the suite. The error is the cause of an Invalid or Error verdict, which the result also words.
func (b *Built) Grade(ctx context.Context, opts engine.Options) (report.Result, error) {
	result, err := b.known, b.Err
	result.Seed, result.Strict, result.Thorough = opts.Seed, opts.Strict, opts.Thorough
	if err == nil {
		err = b.judge(ctx, opts, &result)
	}
	refusal, refused := errors.AsType[*intake.Refusal](err)
	switch {
	case err == nil:
	case ctx.Err() != nil:
		result.Verdict, result.Message = report.Error, "grading was interrupted"
	case refused:
		result.Verdict, result.Message, result.Sites = report.Invalid, refusal.Message, refusal.Sites
		if result.Files == nil {
			result.Files, result.SourceHash = refusal.Files, refusal.Hash
		}
	default:
		result.Verdict, result.Message = report.Error, err.Error()
	}
	return result, err
}

func (b *Built) judge(ctx context.Context, opts engine.Options, result *report.Result) error {
	opts.NoExplaining = opts.NoExplaining || result.Untouched
	judgement, err := b.Program.Judge(ctx, opts)
	result.Isolation = b.Program.Isolation()
	if err != nil {
		return err
	}
	result.Verdict, result.Checks, result.Runs = judgement.Verdict, judgement.Checks, judgement.Runs
	result.Coverage, result.Notes = &judgement.Coverage, slices.Concat(result.Notes, judgement.Notes)
	if !result.Untouched {
		result.Score, result.Scoring = judgement.Score, &judgement.Scoring
	} else {
		file := result.Submission
		if name := result.Files[0].Name; file == address.Stdin {
			file = "place of the panic"
		} else if filepath.Base(file) != filepath.Base(name) {
			file = filepath.Join(file, name)
		}
		result.Message = "This is still the stub. Write your solution in " + file + ", then grade it again."
	}
	return nil
}

func (j Job) assemble(ctx context.Context, result *report.Result) (_ *engine.Program, err error) {
	policy := intake.Policy{Entry: j.Kata.Entry, StdlibOnly: j.StdlibOnly}
	var source intake.Source
	if j.Source != nil {
		source, err = intake.Receive(ctx, filepath.Base(j.Path), j.Source, policy)
	} else {
		source, err = intake.Read(ctx, j.Path, policy)
	}
	// A refusal can be disputed too, so it also records the versions.
	suite, openErr := build.Open(ctx, j.Harness, j.Kata)
	if openErr == nil {
		result.SuiteVersion, result.GoVersion = suite.Version(), suite.GoVersion()
	}
	result.Files, result.SourceHash, result.Libraries = source.Files, source.Hash, source.Libraries
	if errors.Is(openErr, catalog.ErrFault) {
		return nil, openErr
	}
	if err := cmp.Or(err, openErr); err != nil {
		return nil, err
	}
	if err := prepare(ctx, suite, j.Progress); err != nil {
		return nil, err
	}
	result.Untouched = len(source.Files) == 1 && strings.TrimLeft(source.Files[0].Text, "\n") == suite.Stub()
	result.GoVersion, result.Notes = suite.GoVersion(), slices.Concat(source.Notes, suite.Notes())
	return engine.Build(ctx, suite, j.Kata, source)
}

// preparing admits one grading at a time, so that a batch builds its suite once.
var preparing = make(chan struct{}, 1)

func prepare(ctx context.Context, suite *build.Suite, progress func(string)) error {
	select {
	case preparing <- struct{}{}:
		defer func() { <-preparing }()
	case <-ctx.Done():
		return ctx.Err()
	}
	if progress == nil {
		progress = func(string) {}
	}
	return suite.Prepare(ctx, progress)
}
