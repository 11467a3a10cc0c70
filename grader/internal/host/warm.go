package host

import (
	"context"

	"example.com/inflight/grader/internal/host/build"
)

// Warm builds all that the job could need, whatever its submission.
func (j Job) Warm(ctx context.Context) error {
	suite, err := build.Open(ctx, j.Harness, j.Kata)
	if err != nil {
		return err
	}
	if err := prepare(ctx, suite, j.Progress); err != nil {
		return err
	}
	return suite.Warm(ctx)
}
