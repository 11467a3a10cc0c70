// One event loop owns all the state: it starts tasks and hears of their ends on a channel.
// Choose: Use one event loop when the rules for what starts next will grow, as with retries or dependencies.

package pool

import (
	"context"
	"fmt"
)

type Task[T any] func(ctx context.Context) (T, error)

type outcome[T any] struct {
	index int
	value T
	err   error
}

func Run[T any](ctx context.Context, tasks []Task[T], limit int) ([]T, error) {
	if limit < 1 {
		return nil, fmt.Errorf("pool: limit is %d, must be at least 1", limit)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	results := make([]T, len(tasks))
	ended := make(chan outcome[T])
	var first error
	next, running := 0, 0
	for {
		for running < limit && next < len(tasks) && ctx.Err() == nil {
			go func(i int) {
				value, err := call(ctx, tasks[i])
				ended <- outcome[T]{i, value, err}
			}(next)
			next++
			running++
		}
		if running == 0 {
			break
		}
		o := <-ended
		running--
		results[o.index] = o.value
		if o.err != nil && first == nil {
			first = o.err
			cancel()
		}
	}

	if first == nil && next < len(tasks) {
		first = ctx.Err()
	}
	return results, first
}

func call[T any](ctx context.Context, task Task[T]) (value T, err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("task panicked: %v", r)
		}
	}()
	return task(ctx)
}
