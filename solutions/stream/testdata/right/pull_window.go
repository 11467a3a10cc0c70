// iter.Pull tops up a window of limit items. It looks at the context only with an item in hand, so
// an empty input yields nothing even when cancelled.
// Misses: prompt
// Choose: Pull into a window when the source never blocks for long: one goroutine then owns all the state.

package stream

import (
	"context"
	"fmt"
	"iter"
	"sync"
)

func Map[In, Out any](ctx context.Context, in iter.Seq[In], limit int, fn func(context.Context, In) (Out, error)) iter.Seq2[Out, error] {
	return func(yield func(Out, error) bool) {
		var zero Out
		if limit < 1 {
			yield(zero, fmt.Errorf("stream: limit is %d, must be at least 1", limit))
			return
		}
		var wg sync.WaitGroup
		defer wg.Wait()
		next, stop := iter.Pull(in)
		defer stop()
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()

		var window []chan result[Out]
		for more := true; ; {
			for more && len(window) < limit {
				var item In
				if item, more = next(); !more {
					break
				}
				if err := ctx.Err(); err != nil {
					yield(zero, err)
					return
				}
				done := make(chan result[Out], 1)
				window = append(window, done)
				wg.Go(func() {
					value, err := fn(ctx, item)
					done <- result[Out]{value, err}
				})
			}
			if len(window) == 0 {
				return
			}
			r := <-window[0]
			window = window[1:]
			if r.err != nil {
				cancel()
			}
			if !yield(r.value, r.err) || r.err != nil {
				return
			}
		}
	}
}

type result[Out any] struct {
	value Out
	err   error
}
