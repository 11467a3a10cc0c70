// The dispatcher looks for a cancellation before it waits for a slot, but not after. If a task
// fails in between, select may take the slot that the failure freed.
// Breaks: fail-fast

package pool

import (
	"context"
	"errors"
	"fmt"
	"sync"
)

// A Task is one piece of work. It should give up when ctx is cancelled.
type Task[T any] func(ctx context.Context) (T, error)

// Run runs tasks, at most limit at a time, and returns their values in the order of tasks.
func Run[T any](parent context.Context, tasks []Task[T], limit int) ([]T, error) {
	if limit < 1 {
		return nil, errors.New("pool: limit must be at least 1")
	}
	if len(tasks) == 0 {
		return nil, nil
	}
	ctx, cancel := context.WithCancel(parent)
	defer cancel()
	live := func() bool { return parent.Err() == nil && ctx.Err() == nil }
	results := make([]T, len(tasks))
	var (
		wg    sync.WaitGroup
		once  sync.Once
		first error
	)
	slots := make(chan struct{}, limit)
dispatch:
	for i, task := range tasks {
		if !live() {
			break
		}
		select {
		case slots <- struct{}{}:
		case <-parent.Done():
			break dispatch
		case <-ctx.Done():
			break dispatch
		}
		wg.Go(func() {
			defer func() { <-slots }()
			v, err := call(ctx, task)
			if err != nil {
				once.Do(func() { first = err })
				cancel()
				return
			}
			results[i] = v
		})
	}
	wg.Wait()
	if err := errors.Join(first, parent.Err()); err != nil {
		return nil, err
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
