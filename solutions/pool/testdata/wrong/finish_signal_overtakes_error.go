// Errors and finish signals travel on separate channels, and Run stops reading after the last
// finish signal. If select takes that signal while an error is still queued, the error is lost.
// Breaks: fail-fast

package pool

import (
	"context"
	"errors"
	"fmt"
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
	errs := make(chan error, len(tasks))
	finished := make(chan struct{}, len(tasks))
	var first error
	next, running := 0, 0
	for {
		for running < limit && next < len(tasks) && live() {
			i := next
			next++
			running++
			go func() {
				v, err := call(ctx, tasks[i])
				results[i] = v
				if err != nil {
					errs <- err
					cancel()
				}
				finished <- struct{}{}
			}()
		}
		if running == 0 {
			break
		}
		select {
		case err := <-errs:
			if first == nil {
				first = err
			}
		case <-finished:
			running--
		}
	}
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
