package grader

import (
	"context"
	"errors"
	"fmt"

	"example.com/inflight/grader/internal/host/engine"
	"example.com/inflight/grader/internal/host/intake"
	"example.com/inflight/grader/report"
	"example.com/inflight/grader/timeline"
)

// Walkthrough is one small scenario as a submission ran it.
type Walkthrough struct {
	Scenario string
	Timeline timeline.Timeline
	// Summary sums the run up: the order of finishing, the peak, the results.
	Summary []string
	// Problems describes each rule that the run broke.
	Problems []string

	// The rest are set by Replay. Rule is the token's, and Broke says whether this run broke it.
	Rule  string
	Broke bool
	// Interleaving has every step of the run, with what the solution printed. It is nil if the process crashed.
	Interleaving *timeline.Interleaving
	// Files is the source that ran.
	Files []report.File
}

var (
	// ErrInvalid marks an error of Trace or Replay that is the submission's fault, not the grader's.
	ErrInvalid = errors.New("the solution cannot be run")
	// ErrBadToken marks a replay token that is damaged, or is for another kata.
	ErrBadToken = engine.ErrBadToken
	// ErrStaleToken marks a replay token that the solution or the suite has changed too much for.
	ErrStaleToken = engine.ErrStaleToken
)

// Trace is Kata.Trace for the built-in kata that the submission names.
func Trace(ctx context.Context, sub Submission, opts Options) (Walkthrough, error) {
	return Kata{Name: sub.Kata}.Trace(ctx, sub, opts)
}

// Replay is Kata.Replay for the built-in kata that the submission names.
func Replay(ctx context.Context, sub Submission, token string, opts Options) (Walkthrough, error) {
	return Kata{Name: sub.Kata}.Replay(ctx, sub, token, opts)
}

// Trace runs the kata's teaching scenario on a submission.
func (k Kata) Trace(ctx context.Context, sub Submission, opts Options) (Walkthrough, error) {
	return k.walk(ctx, sub, opts, func(p *engine.Program) (engine.Walkthrough, error) { return p.Teach(ctx) })
}

// Replay plays again the run that a failed check's Replay token names.
func (k Kata) Replay(ctx context.Context, sub Submission, token string, opts Options) (Walkthrough, error) {
	return k.walk(ctx, sub, opts, func(p *engine.Program) (engine.Walkthrough, error) { return p.Replay(ctx, token) })
}

func (k Kata) walk(
	ctx context.Context, sub Submission, opts Options, play func(*engine.Program) (engine.Walkthrough, error),
) (Walkthrough, error) {
	program, err := k.buildValid(ctx, sub, opts)
	if err != nil {
		return Walkthrough{}, err
	}
	defer program.Close()
	w, err := play(program)
	return Walkthrough{
		Scenario: w.Scene.Scenario, Timeline: w.Scene.Timeline, Summary: w.Scene.Summary, Problems: w.Problems,
		Rule: w.Rule, Broke: w.Broke, Interleaving: w.Interleaving, Files: w.Files,
	}, err
}

// buildValid is build for callers that have no result in which to put a refusal.
func (k Kata) buildValid(ctx context.Context, sub Submission, opts Options) (*engine.Program, error) {
	built, err := k.build(ctx, sub, opts)
	if err != nil {
		return nil, err
	}
	err = built.Err
	if refusal, ok := errors.AsType[*intake.Refusal](err); ok {
		err = fmt.Errorf("%w: %w", ErrInvalid, err)
		for _, site := range refusal.Sites {
			err = fmt.Errorf("%w\n%s:%d: %s", err, site.File, site.Line, site.Note)
		}
	}
	return built.Program, err
}
