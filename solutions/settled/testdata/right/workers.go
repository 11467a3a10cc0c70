// Workers fed through a channel. Unstarted tasks count as progress, and no tasks is a success
// whatever the limit.
// Choose: Feed workers through a channel when jobs arrive over time, or each worker owns a connection.

package settled

import (
	"context"
	"fmt"
	"sync"
)

type Task[T any] func(ctx context.Context) (T, error)

type Result[T any] struct {
	Value T
	Err   error
}

func Run[T any](ctx context.Context, tasks []Task[T], limit int, progress func(done, total int)) ([]Result[T], error) {
	if len(tasks) == 0 {
		return nil, nil
	}
	if limit < 1 {
		return nil, fmt.Errorf("settled: limit is %d, must be at least 1", limit)
	}
	var mu sync.Mutex
	done := 0
	report := func() {
		if progress == nil {
			return
		}
		mu.Lock()
		defer mu.Unlock()
		done++
		progress(done, len(tasks))
	}

	results := make([]Result[T], len(tasks))
	jobs := make(chan int)
	var wg sync.WaitGroup
	for range min(limit, len(tasks)) {
		wg.Go(func() {
			for i := range jobs {
				if ctx.Err() != nil {
					results[i].Err = context.Cause(ctx)
				} else {
					results[i] = call(ctx, tasks[i])
				}
				report()
			}
		})
	}
	for i := range tasks {
		jobs <- i
	}
	close(jobs)
	wg.Wait()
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
