// One select loop. A failure cancels the later items the moment it is seen, a cancellation drops
// ready results, and a panic in fn becomes an error.
// Choose: Use one select loop when calls are costly, and a failure should cancel later ones straight away.

package stream

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"sync"
)

type job[Out any] struct {
	cancel context.CancelFunc
	done   bool
	value  Out
	err    error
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

		items := make(chan In)
		wg.Go(func() {
			defer close(items)
			for item := range in {
				select {
				case items <- item:
				case <-ctx.Done():
					return
				}
			}
		})

		var window []*job[Out]
		ended := make(chan *job[Out], limit)
		start := func(item In) {
			jobCtx, cancel := context.WithCancel(ctx)
			j := &job[Out]{cancel: cancel}
			window = append(window, j)
			wg.Go(func() {
				defer func() {
					if r := recover(); r != nil {
						j.err = fmt.Errorf("stream: fn panicked: %v", r)
					}
					cancel()
					ended <- j
				}()
				j.value, j.err = fn(jobCtx, item)
			})
		}

		for more := true; ctx.Err() == nil; {
			if !more && len(window) == 0 {
				return
			}
			if len(window) > 0 && window[0].done {
				head := window[0]
				window = window[1:]
				if !yield(head.value, head.err) || head.err != nil {
					return
				}
				continue
			}
			var intake chan In
			if more && len(window) < limit {
				intake = items
			}
			select {
			case item, ok := <-intake:
				if more = ok; ok && ctx.Err() == nil {
					start(item)
				}
			case j := <-ended:
				j.done = true
				if j.err != nil {
					more = false
					for _, later := range window[slices.Index(window, j)+1:] {
						later.cancel()
					}
				}
			case <-ctx.Done():
			}
		}
		yield(zero, ctx.Err())
	}
}
