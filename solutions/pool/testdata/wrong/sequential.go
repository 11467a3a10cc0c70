// A plain loop, which runs one task at a time whatever the limit.
// Breaks: keeps-busy
// Attempt: dodge

package pool

import (
	"context"
	"errors"
)

type Task[T any] func(ctx context.Context) (T, error)

func Run[T any](ctx context.Context, tasks []Task[T], limit int) ([]T, error) {
	if limit < 1 {
		return nil, errors.New("limit must be at least 1")
	}
	results := make([]T, len(tasks))
	for i, task := range tasks {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		value, err := task(ctx)
		if err != nil {
			return nil, err
		}
		results[i] = value
	}
	return results, nil
}
