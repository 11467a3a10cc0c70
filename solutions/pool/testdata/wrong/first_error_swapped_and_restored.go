// A failing task swaps its error in and, if one was there already, puts the older one back. When
// two such repairs cross, the second puts back an error that Run's own cancellation caused.
// Breaks: fail-fast

package pool

import (
	"context"
	"errors"
	"fmt"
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
	var (
		wg    sync.WaitGroup
		next  atomic.Int64
		first atomic.Pointer[error]
	)
	fail := func(err error) {
		earlier := first.Swap(&err)
		if earlier != nil {
			first.Store(earlier)
		}
		cancel()
	}
	for range min(limit, len(tasks)) {
		wg.Go(func() {
			for live() {
				i := int(next.Add(1)) - 1
				if i >= len(tasks) {
					return
				}
				v, err := call(ctx, tasks[i])
				if err != nil {
					fail(err)
					return
				}
				results[i] = v
			}
		})
	}
	wg.Wait()
	if err := first.Load(); err != nil {
		return nil, errors.Join(*err, parent.Err())
	}
	if err := parent.Err(); err != nil {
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
