// Package grader judges solutions to the katas. Grade is the only way to a verdict.
package grader

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"

	"example.com/inflight/grader/internal/build"
	"example.com/inflight/grader/internal/engine"
	"example.com/inflight/grader/internal/intake"
	"example.com/inflight/grader/report"
)

// DefaultSeed is the seed that the command uses unless told otherwise.
const DefaultSeed = 1

// Submission is one solution to one kata.
type Submission struct {
	Kata string
	// Path is a Go file, a folder or a zip. It is only ever read.
	Path string
	// Source, unless nil, is graded as a single file, and Path only names it.
	Source []byte
}

// Options adjust a grading.
type Options struct {
	Seed       uint64
	Strict     bool // stretch rules decide the verdict too
	StdlibOnly bool // refuse golang.org/x/sync and golang.org/x/time
	// Thorough searches about 20 times further. Searched, unless nil, is told how far a search has come.
	Thorough bool
	Searched func(done, total int)
	// First holds replay tokens of earlier failures, whose scenarios are tried before the rest.
	// Those that no longer fit are ignored.
	First []string
	// Progress, unless nil, is told of slow one-off work, such as a cold build.
	Progress func(message string)
}

// Grade judges a submission. It is safe for concurrent use, and keeps about one
// core busy. If ctx is cancelled it cleans up and returns an Error verdict.
func Grade(ctx context.Context, sub Submission, opts Options) report.Result {
	result := report.Result{
		Kata: sub.Kata, Submission: sub.Path, Seed: opts.Seed, Strict: opts.Strict, Thorough: opts.Thorough,
		Checks: []report.Check{}, Isolation: report.NotRun,
	}
	err := grade(ctx, sub, opts, &result)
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
	return result
}

func grade(ctx context.Context, sub Submission, opts Options, result *report.Result) error {
	program, err := assemble(ctx, sub, opts, result)
	if err != nil {
		return err
	}
	defer program.Close()
	judgement, err := program.Judge(ctx, engine.Options{
		Seed: opts.Seed, Strict: opts.Strict, Thorough: opts.Thorough, First: opts.First, Searched: opts.Searched,
		NoExplaining: result.Untouched,
	})
	result.Isolation = program.Isolation()
	if err != nil {
		return err
	}
	result.Verdict, result.Checks, result.Runs = judgement.Verdict, judgement.Checks, judgement.Runs
	result.Coverage, result.Notes = &judgement.Coverage, append(result.Notes, judgement.Notes...)
	if result.Untouched {
		file := sub.Path
		if name := result.Files[0].Name; filepath.Base(file) != filepath.Base(name) {
			file = filepath.Join(file, name)
		}
		result.Message = "This is still the stub. Write your solution in " + file + ", then grade it again."
	}
	return nil
}

// assemble reads and builds a submission, and notes in result what it learns on the way.
func assemble(ctx context.Context, sub Submission, opts Options, result *report.Result) (*engine.Program, error) {
	kata, err := lookup(sub.Kata)
	if err != nil {
		return nil, err
	}
	result.Checks = engine.Unjudged(kata)

	policy := intake.Policy{Entry: kata.Entry, StdlibOnly: opts.StdlibOnly}
	var source intake.Source
	if sub.Source != nil {
		source, err = intake.FromBytes(filepath.Base(sub.Path), sub.Source, policy)
	} else {
		source, err = intake.Read(sub.Path, policy)
	}
	// A refusal can be disputed too, so it also records the versions.
	suite, openErr := build.Open(ctx, sources, kata)
	if openErr == nil {
		result.SuiteVersion, result.GoVersion = suite.Version(), suite.GoVersion()
	}
	result.Files, result.SourceHash, result.Libraries = source.Files, source.Hash, source.Libraries
	if err := cmp.Or(err, openErr); err != nil {
		return nil, err
	}
	if err := prepare(ctx, suite, opts.Progress); err != nil {
		return nil, err
	}
	result.Untouched = len(source.Files) == 1 && source.Files[0].Text == suite.Stub()
	result.GoVersion, result.Notes = suite.GoVersion(), suite.Notes()
	return engine.Build(ctx, suite, kata, source)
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
