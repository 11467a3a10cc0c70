// A semaphore.Weighted. Each task has a context of its own, and keeps its slot while it reports
// progress.
// Choose: Use a weighted semaphore when tasks may differ in cost, or each needs a context of its own.

package settled

import (
	"context"
	"fmt"
	"sync"

	"golang.org/x/sync/semaphore"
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
	slots := semaphore.NewWeighted(int64(limit))
	var wg sync.WaitGroup
	for i, task := range tasks {
		if err := slots.Acquire(ctx, 1); err != nil {
			results[i].Err = err
			continue
		}
		wg.Go(func() {
			defer slots.Release(1)
			if err := ctx.Err(); err != nil {
				results[i].Err = err
				return
			}
			taskCtx, cancel := context.WithCancel(ctx)
			defer cancel()
			results[i] = call(taskCtx, task)
			report()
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
