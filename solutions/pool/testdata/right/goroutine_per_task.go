// Every task gets a goroutine up front and queues for a slot. A sync.Once keeps the first error.
// Misses: few-goroutines
// Choose: Start a goroutine for each task when there are few, as every waiting one costs a stack.

package pool

import (
	"context"
	"fmt"
	"sync"
)

type Task[T any] func(ctx context.Context) (T, error)

func Run[T any](ctx context.Context, tasks []Task[T], limit int) ([]T, error) {
	if limit < 1 {
		return nil, fmt.Errorf("pool: limit is %d, must be at least 1", limit)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	var once sync.Once
	var first error
	fail := func(err error) {
		once.Do(func() { first = err })
		cancel()
	}

	results := make([]T, len(tasks))
	slots := make(chan struct{}, limit)
	var wg sync.WaitGroup
	for i, task := range tasks {
		wg.Add(1)
		go func() {
			defer wg.Done()
			slots <- struct{}{}
			defer func() { <-slots }()
			if err := ctx.Err(); err != nil {
				fail(err)
				return
			}
			value, err := call(ctx, task)
			if err != nil {
				fail(err)
			}
			results[i] = value
		}()
	}
	wg.Wait()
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
