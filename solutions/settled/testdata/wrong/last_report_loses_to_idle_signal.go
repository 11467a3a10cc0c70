// Run reports progress until the workers are gone. If select sees that they are gone while an
// ending is still queued, that ending is never reported.
// Breaks: progress

package settled

import (
	"context"
	"errors"
	"fmt"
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
	var next, workers atomic.Int64
	ended := make(chan struct{}, 1)
	idle := make(chan struct{})
	n := min(limit, len(tasks))
	workers.Store(int64(n))
	for range n {
		go func() {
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
				ended <- struct{}{}
			}
			if workers.Add(-1) == 0 {
				close(idle)
			}
		}()
	}
	for done, busy := 0, true; busy; {
		select {
		case <-ended:
			done++
			progress(done, len(tasks))
		case <-idle:
			busy = false
		}
	}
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
