// A worker takes its done number before it queues for its turn to call progress, so two workers can
// report out of order.
// Breaks: progress

package settled

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
)

// A Task is one piece of work. It should give up when ctx is cancelled.
type Task[T any] func(ctx context.Context) (T, error)

// A Result is the outcome of one task.
type Result[T any] struct {
	Value T
	Err   error
}

// Run runs tasks, at most limit at a time, and returns their outcomes in the order of tasks.
func Run[T any](ctx context.Context, tasks []Task[T], limit int, progress func(done, total int)) ([]Result[T], error) {
	if limit < 1 {
		return nil, errors.New("settled: limit must be at least 1")
	}
	if len(tasks) == 0 {
		return nil, nil
	}
	if progress == nil {
		progress = func(int, int) {}
	}
	results := make([]Result[T], len(tasks))
	var (
		wg          sync.WaitGroup
		next, ended atomic.Int64
	)
	turn := make(chan struct{}, 1)
	report := func() {
		done := int(ended.Add(1))
		turn <- struct{}{}
		progress(done, len(tasks))
		<-turn
	}
	for range min(limit, len(tasks)) {
		wg.Go(func() {
			for {
				i := int(next.Add(1)) - 1
				if i >= len(tasks) {
					break
				}
				if err := ctx.Err(); err != nil {
					results[i].Err = err
					continue
				}
				results[i].Value, results[i].Err = call(ctx, tasks[i])
				report()
			}
		})
	}
	wg.Wait()
	return results, nil
}

// call runs task and turns a panic into an error.
func call[T any](ctx context.Context, task Task[T]) (v T, err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("task panicked: %v", r)
		}
	}()
	return task(ctx)
}
