// Workers take whichever task a range over a map offers first, and call progress in ticket order
// under a sync.Cond.

package settled

import (
	"context"
	"errors"
	"fmt"
	"sync"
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
	pending := make(map[int]Task[T], len(tasks))
	for i, task := range tasks {
		pending[i] = task
	}
	var (
		wg                sync.WaitGroup
		mu                sync.Mutex
		tickets, reported int
	)
	turn := sync.NewCond(&mu)
	take := func() (int, Task[T], bool) {
		mu.Lock()
		defer mu.Unlock()
		for i, task := range pending {
			delete(pending, i)
			return i, task, true
		}
		return 0, nil, false
	}
	report := func() {
		mu.Lock()
		tickets++
		mine := tickets
		for reported != mine-1 {
			turn.Wait()
		}
		mu.Unlock()
		progress(mine, len(tasks))
		mu.Lock()
		reported = mine
		mu.Unlock()
		turn.Broadcast()
	}
	for range min(limit, len(tasks)) {
		wg.Go(func() {
			for {
				i, task, ok := take()
				if !ok {
					return
				}
				if err := ctx.Err(); err != nil {
					results[i].Err = err
					continue
				}
				results[i].Value, results[i].Err = call(ctx, task)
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
