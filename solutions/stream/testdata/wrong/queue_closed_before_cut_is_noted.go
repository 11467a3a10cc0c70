// The feeder closes its queue before it notes that a cancellation cut the source short. A consumer
// that looks in between ends the sequence with no error.
// Breaks: cancel

package stream

import (
	"context"
	"errors"
	"iter"
	"sync"
	"sync/atomic"
)

// A future is the result of one call, valid once done is closed.
type future[Out any] struct {
	done chan struct{}
	val  Out
	err  error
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

		slots := make(chan struct{}, limit)
		queue := make(chan *future[Out], limit)
		var cut atomic.Bool
		wg.Go(func() {
			complete := false
			defer func() {
				close(queue)
				cut.Store(!complete)
			}()
			for item := range in {
				select {
				case slots <- struct{}{}:
				case <-ctx.Done():
				}
				if ctx.Err() != nil {
					return
				}
				f := &future[Out]{done: make(chan struct{})}
				wg.Go(func() {
					defer close(f.done)
					f.val, f.err = fn(ctx, item)
				})
				queue <- f
			}
			complete = true
		})

		for f := range queue {
			<-f.done
			if f.err != nil {
				cancel()
				yield(zero, f.err)
				return
			}
			<-slots
			if !yield(f.val, nil) {
				return
			}
		}
		if cut.Load() {
			yield(zero, ctx.Err())
		}
	}
}
