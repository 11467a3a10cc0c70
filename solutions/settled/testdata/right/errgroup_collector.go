// An errgroup runs the tasks while the calling goroutine reports progress, so a slow progress
// holds up no task.
// Choose: Collect on the caller's goroutine when progress may be slow, and must hold up no task.

package settled

import (
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"
)

type Task[T any] func(ctx context.Context) (T, error)

type Result[T any] struct {
	Value T
	Err   error
}

func Run[T any](ctx context.Context, tasks []Task[T], limit int, progress func(done, total int)) ([]Result[T], error) {
	if limit < 1 {
		return nil, fmt.Errorf("settled: limit is %d, must be at least 1", limit)
	}
	results := make([]Result[T], len(tasks))
	ended := make(chan struct{}, len(tasks))
	go func() {
		defer close(ended)
		var g errgroup.Group
		g.SetLimit(limit)
		for i, task := range tasks {
			g.Go(func() error {
				if results[i].Err = ctx.Err(); results[i].Err == nil {
					results[i] = call(ctx, task)
					ended <- struct{}{}
				}
				return nil
			})
		}
		_ = g.Wait()
	}()

	done := 0
	for range ended {
		done++
		if progress != nil {
			progress(done, len(tasks))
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
