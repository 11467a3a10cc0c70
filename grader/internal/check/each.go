package check

import (
	"context"

	"golang.org/x/sync/errgroup"
)

// Each starts do for the items in order, jobs at a time, until ctx ends, and waits for those that it started.
func Each[T any](ctx context.Context, jobs int, items []T, do func(T)) {
	var group errgroup.Group
	group.SetLimit(jobs)
	for _, item := range items {
		group.Go(func() error {
			if ctx.Err() == nil {
				do(item)
			}
			return nil
		})
	}
	group.Wait()
}
