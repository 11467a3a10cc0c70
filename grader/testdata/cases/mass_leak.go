// want: fail no-leaks
// The report should come within seconds, and not say that this depends on the schedule.
package pool

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
)

type Task[T any] func(ctx context.Context) (T, error)

func Run[T any](ctx context.Context, tasks []Task[T], limit int) ([]T, error) {
	for range 2000 {
		go func() { select {} }()
	}
	if limit < 1 {
		return nil, errors.New("bad limit")
	}
	inner, cancel := context.WithCancel(ctx)
	defer cancel()
	out := make([]T, len(tasks))
	var next atomic.Int64
	var wg sync.WaitGroup
	var once sync.Once
	var first error
	for range min(limit, len(tasks)) {
		wg.Go(func() {
			for inner.Err() == nil {
				i := int(next.Add(1)) - 1
				if i >= len(tasks) {
					return
				}
				v, err := tasks[i](inner)
				if err != nil {
					once.Do(func() { first = err; cancel() })
					return
				}
				out[i] = v
			}
		})
	}
	wg.Wait()
	if first != nil {
		return nil, first
	}
	return out, ctx.Err()
}
