// Package grader opens katas and judges solutions to them. Kata.Grade is the only way to a verdict.
package grader

import (
	"context"

	"example.com/inflight/grader/internal/host"
	"example.com/inflight/grader/internal/host/engine"
	"example.com/inflight/grader/report"
)

// DefaultSeed is the seed that the command uses unless told otherwise.
const DefaultSeed = 1

// Submission is one solution to one kata.
type Submission struct {
	// Kata names a built-in kata. The methods of a Kata ignore it.
	Kata string
	// Path is a file, a folder, an archive or a repository; see docs/interviewing.md. It is only ever read.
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

// Grade is Kata.Grade for the built-in kata that the submission names.
func Grade(ctx context.Context, sub Submission, opts Options) report.Result {
	return Kata{Name: sub.Kata}.Grade(ctx, sub, opts)
}

// Grade judges a submission. It is safe for concurrent use, and keeps about one
// core busy. If ctx is cancelled it cleans up and returns an Error verdict.
func (k Kata) Grade(ctx context.Context, sub Submission, opts Options) report.Result {
	built, err := k.build(ctx, sub, opts)
	if err != nil {
		return report.Result{
			Kata: k.Name, Submission: sub.Path, Seed: opts.Seed, Strict: opts.Strict, Thorough: opts.Thorough,
			Verdict: report.Error, Message: err.Error(), Checks: []report.Check{}, Isolation: report.NotRun,
		}
	}
	defer built.Close()
	result, _ := built.Grade(ctx, engine.Options{ // the result words the error
		Seed: opts.Seed, Strict: opts.Strict, Thorough: opts.Thorough, First: opts.First, Searched: opts.Searched,
	})
	result.KataArg, result.StdlibOnly = k.arg, opts.StdlibOnly
	return result
}

func (k Kata) build(ctx context.Context, sub Submission, opts Options) (*host.Built, error) {
	spec, err := k.opened()
	if err != nil {
		return nil, err
	}
	return host.Job{
		Harness: harness, Kata: spec, Path: sub.Path, Source: sub.Source,
		StdlibOnly: opts.StdlibOnly, Progress: opts.Progress,
	}.Build(ctx), nil
}
