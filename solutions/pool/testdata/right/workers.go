// Workers fed through a channel. No tasks is a success whatever the other arguments, and a late
// cancellation still gives the results.
// Choose: Feed workers through a channel when jobs arrive over time, or each worker owns a connection.

package pool

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
)

type Task[T any] func(ctx context.Context) (T, error)

func Run[T any](ctx context.Context, tasks []Task[T], limit int) ([]T, error) {
	if len(tasks) == 0 {
		return nil, nil
	}
	if limit < 1 {
		return nil, fmt.Errorf("pool: limit is %d, must be at least 1", limit)
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)

	results := make([]T, len(tasks))
	jobs := make(chan int)
	var succeeded atomic.Int64
	var wg sync.WaitGroup
	for range min(limit, len(tasks)) {
		wg.Go(func() {
			for i := range jobs {
				if ctx.Err() != nil {
					continue
				}
				value, err := call(ctx, tasks[i])
				if err != nil {
					cancel(err)
					continue
				}
				results[i] = value
				succeeded.Add(1)
			}
		})
	}
	for i := range tasks {
		jobs <- i
	}
	close(jobs)
	wg.Wait()

	if int(succeeded.Load()) < len(tasks) {
		return nil, context.Cause(ctx)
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
