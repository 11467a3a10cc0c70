// A semaphore.Weighted, which also does the final wait: taking every slot means that all have
// ended.
// Choose: Use a weighted semaphore when tasks may differ in cost, so that a large one can take several slots.

package pool

import (
	"context"
	"fmt"

	"golang.org/x/sync/semaphore"
)

type Task[T any] func(ctx context.Context) (T, error)

func Run[T any](ctx context.Context, tasks []Task[T], limit int) ([]T, error) {
	if limit < 1 {
		return nil, fmt.Errorf("pool: limit is %d, must be at least 1", limit)
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)

	results := make([]T, len(tasks))
	slots := semaphore.NewWeighted(int64(limit))
	for i := range tasks {
		if slots.Acquire(ctx, 1) != nil {
			break
		}
		go func() {
			defer slots.Release(1)
			if ctx.Err() != nil {
				return
			}
			value, err := call(ctx, tasks[i])
			if err != nil {
				cancel(err)
			}
			results[i] = value
		}()
	}
	if err := slots.Acquire(context.WithoutCancel(ctx), int64(limit)); err != nil {
		return nil, err
	}

	if err := context.Cause(ctx); err != nil {
		return nil, fmt.Errorf("pool: %w", err)
	}
	return results, nil
}

func call[T any](ctx context.Context, task Task[T]) (value T, err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("task panicked: %v", r)
		}
	}()
	return task(ctx)
}
