// Rebuilds a context that has a deadline from its values and that deadline, which loses its cancellation.
// Breaks: cancel

package stream

import (
	"context"
	"fmt"
	"iter"
	"sync"
)

func Map[In, Out any](
	ctx context.Context, in iter.Seq[In], limit int, fn func(context.Context, In) (Out, error),
) iter.Seq2[Out, error] {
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
		ctx, cancel := derive(ctx)
		defer cancel()

		pending := make(chan chan result[Out], limit-1)

		wg.Go(func() {
			defer close(pending)
			for item := range in {
				if ctx.Err() != nil {
					return
				}
				done := make(chan result[Out], 1)
				select {
				case pending <- done:
				case <-ctx.Done():
					return
				}
				wg.Go(func() {
					value, err := fn(ctx, item)
					done <- result[Out]{value, err}
				})
			}
		})

		for done := range pending {
			r := <-done
			if r.err != nil {
				cancel()
				yield(zero, r.err)
				return
			}
			if !yield(r.value, nil) {
				return
			}
		}
		if err := ctx.Err(); err != nil {
			yield(zero, err)
		}
	}
}

func derive(ctx context.Context) (context.Context, context.CancelFunc) {
	if deadline, ok := ctx.Deadline(); ok {
		return context.WithDeadline(context.WithoutCancel(ctx), deadline)
	}
	return context.WithCancel(ctx)
}

type result[Out any] struct {
	value Out
	err   error
}
