// Workers select between a closed job queue and the context until select picks the cancellation,
// and a spin lock guards the first error.

package pool

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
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
	jobs := make(chan int, len(tasks))
	for i := range tasks {
		jobs <- i
	}
	close(jobs)
	var (
		wg    sync.WaitGroup
		mu    spinLock
		first error
	)
	for range min(limit, len(tasks)) {
		wg.Go(func() {
			for {
				select {
				case <-parent.Done():
					return
				case <-ctx.Done():
					return
				case i, ok := <-jobs:
					if !live() {
						continue // a Done case is ready, and takes the worker out
					}
					if !ok {
						return
					}
					v, err := call(ctx, tasks[i])
					if err != nil {
						mu.Lock()
						if first == nil {
							first = err
						}
						mu.Unlock()
						cancel()
					}
					results[i] = v
				}
			}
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

// A spinLock guards critical sections that never block.
type spinLock struct{ held atomic.Bool }

func (l *spinLock) Lock() {
	for !l.held.CompareAndSwap(false, true) {
		runtime.Gosched()
	}
}

func (l *spinLock) Unlock() { l.held.Store(false) }
