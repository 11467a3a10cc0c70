// Starts every task, and takes the slot only to store its result.
// Breaks: limit
// Attempt: dodge

package pool

import (
	"context"
	"fmt"
	"sync"
)

type Task[T any] func(ctx context.Context) (T, error)

func Run[T any](ctx context.Context, tasks []Task[T], limit int) ([]T, error) {
	if limit < 1 {
		return nil, fmt.Errorf("pool: limit is %d, must be at least 1", limit)
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)

	results := make([]T, len(tasks))
	slots := make(chan struct{}, limit)
	var wg sync.WaitGroup
	for i := range tasks {
		if ctx.Err() != nil {
			break
		}
		wg.Go(func() {
			value, err := call(ctx, tasks[i])
			if err != nil {
				cancel(err)
			}
			slots <- struct{}{}
			results[i] = value
			<-slots
		})
	}
	wg.Wait()

	if err := context.Cause(ctx); err != nil {
		return nil, err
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
