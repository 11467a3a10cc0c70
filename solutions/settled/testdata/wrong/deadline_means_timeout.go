// Tells unstarted tasks that they timed out whenever the context has a deadline.
// Breaks: cancel

package settled

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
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
	var next atomic.Int64
	var wg sync.WaitGroup
	for range min(limit, len(tasks)) {
		wg.Go(func() {
			for {
				i := int(next.Add(1)) - 1
				if i >= len(tasks) {
					return
				}
				if err := ctx.Err(); err != nil {
					if _, ok := ctx.Deadline(); ok {
						err = fmt.Errorf("no time to start: %w", context.DeadlineExceeded)
					}
					results[i].Err = err
					continue
				}
				results[i] = call(ctx, tasks[i])
				report()
			}
		})
	}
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
