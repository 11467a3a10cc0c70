// Reports any end of a context that has a deadline as a timeout.
// Breaks: cancel

package pool

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
)

type Task[T any] func(ctx context.Context) (T, error)

func Run[T any](parent context.Context, tasks []Task[T], limit int) ([]T, error) {
	if limit < 1 {
		return nil, fmt.Errorf("pool: limit is %d, must be at least 1", limit)
	}
	ctx, cancel := context.WithCancelCause(parent)
	defer cancel(nil)

	results := make([]T, len(tasks))
	var next atomic.Int64
	var wg sync.WaitGroup
	for range min(limit, len(tasks)) {
		wg.Go(func() {
			for ctx.Err() == nil {
				i := int(next.Add(1)) - 1
				if i >= len(tasks) {
					return
				}
				value, err := call(ctx, tasks[i])
				if err != nil {
					cancel(err)
					return
				}
				results[i] = value
			}
		})
	}
	wg.Wait()

	if err := context.Cause(ctx); err != nil {
		if deadline, ok := parent.Deadline(); ok && parent.Err() != nil {
			return nil, fmt.Errorf("pool: not done by %v: %w", deadline, context.DeadlineExceeded)
		}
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
