// A feeder reads the source through iter.Pull, results wait in a map, and one sync.Cond, which
// context.AfterFunc also rings, wakes both the feeder and the consumer.

package stream

import (
	"context"
	"errors"
	"iter"
	"sync"
)

type result[Out any] struct {
	val Out
	err error
}

// Map applies fn to each item of in, at most limit at a time, and yields the results in order.
func Map[In, Out any](ctx context.Context, in iter.Seq[In], limit int, fn func(context.Context, In) (Out, error)) iter.Seq2[Out, error] {
	return func(yield func(Out, error) bool) {
		var zero Out
		if limit < 1 {
			yield(zero, errors.New("stream: limit must be at least 1"))
			return
		}
		if err := ctx.Err(); err != nil {
			yield(zero, err)
			return
		}
		ctx, cancel := context.WithCancel(ctx)
		var wg sync.WaitGroup
		defer wg.Wait()
		defer cancel()

		var mu sync.Mutex
		changed := sync.NewCond(&mu)
		ready := make(map[int]result[Out])
		delivered, total := 0, -1 // total is unknown until the source ends
		update := func(f func()) {
			mu.Lock()
			f()
			mu.Unlock()
			changed.Broadcast()
		}
		context.AfterFunc(ctx, func() { update(func() {}) })

		wg.Go(func() {
			next, stop := iter.Pull(in)
			defer stop()
			for i := 0; ; i++ {
				item, ok := next()
				if !ok {
					update(func() { total = i })
					return
				}
				mu.Lock()
				for i-delivered >= limit && ctx.Err() == nil {
					changed.Wait()
				}
				mu.Unlock()
				if ctx.Err() != nil {
					return
				}
				wg.Go(func() {
					val, err := fn(ctx, item)
					update(func() { ready[i] = result[Out]{val, err} })
				})
			}
		})

		take := func() (result[Out], bool) {
			mu.Lock()
			defer mu.Unlock()
			for delivered != total {
				if r, ok := ready[delivered]; ok {
					delete(ready, delivered)
					if r.err == nil {
						delivered++
						changed.Broadcast()
					}
					return r, true
				}
				if err := ctx.Err(); err != nil {
					return result[Out]{err: err}, true
				}
				changed.Wait()
			}
			return result[Out]{}, false
		}
		for {
			r, ok := take()
			if !ok {
				return
			}
			if r.err != nil {
				cancel()
				yield(zero, r.err)
				return
			}
			if !yield(r.val, nil) {
				return
			}
		}
	}
}
