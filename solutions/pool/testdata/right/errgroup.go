// An errgroup with SetLimit. It does not recover panics.
// Misses: panic
// Choose: Use an errgroup in everyday code, where x/sync is allowed and a task's panic may end the program.

package pool

import (
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"
)

type Task[T any] func(ctx context.Context) (T, error)

func Run[T any](ctx context.Context, tasks []Task[T], limit int) ([]T, error) {
	if limit < 1 {
		return nil, fmt.Errorf("pool: limit is %d, must be at least 1", limit)
	}
	results := make([]T, len(tasks))
	g, ctx := errgroup.WithContext(ctx)
	g.SetLimit(limit)
	for i, task := range tasks {
		g.Go(func() (err error) {
			if err := ctx.Err(); err != nil {
				return err
			}
			results[i], err = task(ctx)
			return err
		})
	}
	if err := g.Wait(); err != nil {
		return nil, err
	}
	return results, nil
}
