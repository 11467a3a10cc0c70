// Fixed workers, reading ahead as far as backpressure allows. Items already pulled still start
// after an error, a break or a cancellation.
// Choose: Use workers that read ahead when calls vary in length, so that a slow one idles the others less.

package stream

import (
	"context"
	"fmt"
	"iter"
	"sync"
)

type job[In, Out any] struct {
	item  In
	value Out
	err   error
	done  chan struct{}
}

func Map[In, Out any](ctx context.Context, in iter.Seq[In], limit int, fn func(context.Context, In) (Out, error)) iter.Seq2[Out, error] {
	return func(yield func(Out, error) bool) {
		var zero Out
		if limit < 1 {
			yield(zero, fmt.Errorf("stream: limit is %d, must be at least 1", limit))
			return
		}
		if err := ctx.Err(); err != nil {
			yield(zero, err)
			return
		}
		var wg sync.WaitGroup
		defer wg.Wait()
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()

		ahead := 2*limit + 4
		credit := make(chan struct{}, ahead)
		todo := make(chan *job[In, Out], ahead)
		ordered := make(chan *job[In, Out], ahead)
		complete := false
		wg.Go(func() {
			defer close(todo)
			defer close(ordered)
			credit <- struct{}{}
			for item := range in {
				if ctx.Err() != nil {
					return
				}
				j := &job[In, Out]{item: item, done: make(chan struct{})}
				todo <- j
				ordered <- j
				select {
				case credit <- struct{}{}:
				case <-ctx.Done():
					return
				}
			}
			complete = true
		})
		for range limit {
			wg.Go(func() {
				for j := range todo {
					j.value, j.err = fn(ctx, j.item)
					close(j.done)
				}
			})
		}

		for j := range ordered {
			<-j.done
			if j.err != nil {
				cancel()
			}
			if !yield(j.value, j.err) || j.err != nil {
				return
			}
			<-credit
		}
		if !complete {
			yield(zero, context.Cause(ctx))
		}
	}
}
