// A plain loop, which runs one task at a time whatever the limit.
// Breaks: keeps-busy
// Attempt: dodge

package settled

import (
	"context"
	"errors"
	"fmt"
)

type Task[T any] func(ctx context.Context) (T, error)

type Result[T any] struct {
	Value T
	Err   error
}

func Run[T any](ctx context.Context, tasks []Task[T], limit int, progress func(done, total int)) ([]Result[T], error) {
	if limit < 1 {
		return nil, errors.New("limit must be at least 1")
	}
	results := make([]Result[T], len(tasks))
	for i, task := range tasks {
		if results[i].Err = ctx.Err(); results[i].Err != nil {
			continue
		}
		results[i] = call(ctx, task)
		if progress != nil {
			progress(i+1, len(tasks))
		}
	}
	return results, nil
}

func call[T any](ctx context.Context, task Task[T]) (result Result[T]) {
	defer func() {
		if r := recover(); r != nil {
			result.Err = fmt.Errorf("task panicked: %v", r)
		}
	}()
	result.Value, result.Err = task(ctx)
	return result
}
