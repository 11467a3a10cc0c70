// One event loop starts the tasks and reports progress, with no lock.
// Choose: Use one event loop when progress must run on the caller's goroutine, and you want no lock at all.

package settled

import (
	"context"
	"fmt"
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
	ended := make(chan struct{})
	next := 0
	for done := 0; ; {
		for ; next-done < limit && next < len(tasks) && ctx.Err() == nil; next++ {
			go func(i int) {
				results[i] = call(ctx, tasks[i])
				ended <- struct{}{}
			}(next)
		}
		if done == next {
			break
		}
		<-ended
		done++
		if progress != nil {
			progress(done, len(tasks))
		}
	}
	for i := next; i < len(tasks); i++ {
		results[i].Err = ctx.Err()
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
