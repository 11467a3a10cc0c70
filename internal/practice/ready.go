package practice

import (
	"context"
	"errors"
	"io/fs"

	"example.com/inflight/grader"
	"example.com/inflight/grader/report"
)

// Ready reports why a kata cannot be graded here, if it cannot, so that no clock starts on a round that
// cannot be passed. Progress is told of slow one-off work.
func Ready(ctx context.Context, kata grader.Kata, progress func(message string)) error {
	if problem := grader.Inspect(ctx).GoProblem; problem != "" {
		return errors.Join(ctx.Err(), errors.New(problem))
	}
	if !kata.Private() {
		return nil
	}
	// Nothing short of a grading shows that a private suite builds and runs.
	name := kata.Name + ".go"
	stub, err := fs.ReadFile(kata.Stub, name)
	if err != nil {
		return err
	}
	options := grader.Options{Seed: grader.DefaultSeed, Progress: progress}
	if result := kata.Grade(ctx, grader.Submission{Path: name, Source: stub}, options); result.Verdict == report.Error {
		return errors.Join(ctx.Err(), errors.New(result.Message))
	}
	return nil
}
