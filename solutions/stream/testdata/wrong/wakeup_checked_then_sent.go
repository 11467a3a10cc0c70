// A call wakes the consumer by checking that the wake channel is empty and then sending. Two calls
// that pass the check and send after the consumer has finished overfill it, and the range never
// ends.
// Breaks: terminates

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
		ready := make(map[int]result[Out])
		total := -1 // unknown until the source ends
		slots := make(chan struct{}, limit)
		wake := make(chan struct{}, 1)
		nudge := func() {
			if ctx.Err() == nil && len(wake) == 0 {
				wake <- struct{}{}
			}
		}
		defer func() {
			cancel()
			select {
			case <-wake: // make room for a nudge that is on its way
			default:
			}
		}()

		wg.Go(func() {
			n := 0
			for item := range in {
				select {
				case slots <- struct{}{}:
				case <-ctx.Done():
				}
				if ctx.Err() != nil {
					return
				}
				i := n
				n++
				wg.Go(func() {
					val, err := fn(ctx, item)
					mu.Lock()
					ready[i] = result[Out]{val, err}
					mu.Unlock()
					nudge()
				})
			}
			mu.Lock()
			total = n
			mu.Unlock()
			nudge()
		})

		for next := 0; ; {
			mu.Lock()
			r, ok := ready[next]
			delete(ready, next)
			end := next == total
			mu.Unlock()
			if end {
				return
			}
			if !ok {
				select {
				case <-wake:
					continue
				case <-ctx.Done():
					yield(zero, ctx.Err())
					return
				}
			}
			next++
			if r.err != nil {
				cancel()
				yield(zero, r.err)
				return
			}
			<-slots
			if !yield(r.val, nil) {
				return
			}
		}
	}
}
