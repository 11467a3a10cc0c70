package grader

import (
	"context"

	"example.com/inflight/grader/internal/host"
)

// Warm fetches and builds all that grading the kata could need, whatever a submission imports.
// Progress, unless nil, is told of slow work.
func (k Kata) Warm(ctx context.Context, progress func(message string)) error {
	spec, err := k.opened()
	if err != nil {
		return err
	}
	return host.Job{Harness: harness, Kata: spec, Progress: progress}.Warm(ctx)
}
