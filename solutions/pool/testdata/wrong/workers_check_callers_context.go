// Workers check the caller's context, which a failure does not cancel, and the feeder goes on offering jobs.
// Breaks: fail-fast

package pool

import (
	"context"
	"errors"
	"sync"
)

type Task[T any] func(ctx context.Context) (T, error)

func Run[T any](ctx context.Context, tasks []Task[T], limit int) ([]T, error) {
	if limit < 1 {
		return nil, errors.New("limit must be at least 1")
	}
	runCtx, cancel := context.WithCancel(ctx)
	defer cancel()
	results := make([]T, len(tasks))
	jobs := make(chan int)
	errs := make(chan error, limit)
	var wg sync.WaitGroup
	for range limit {
		wg.Add(1)
		go func() {
			defer wg.Done()
			for i := range jobs {
				if ctx.Err() != nil {
					return
				}
				v, err := tasks[i](runCtx)
				if err != nil {
					errs <- err
					cancel()
					return
				}
				results[i] = v
			}
		}()
	}
	for i := range tasks {
		select {
		case jobs <- i:
		case <-runCtx.Done():
			break
		}
	}
	close(jobs)
	wg.Wait()
	select {
	case err := <-errs:
		return nil, err
	default:
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return results, nil
}
