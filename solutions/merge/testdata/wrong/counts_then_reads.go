// Breaks: terminates
// Two senders can both read a count of 0.
package merge

import (
	"context"
	"sync/atomic"
)

func Merge[T any](ctx context.Context, ins ...<-chan T) <-chan T {
	out := make(chan T)
	if len(ins) == 0 {
		close(out)
		return out
	}
	var left atomic.Int64
	left.Store(int64(len(ins)))
	for _, in := range ins {
		go func() {
			forward(ctx, in, out)
			left.Add(-1)
			if left.Load() == 0 {
				close(out)
			}
		}()
	}
	return out
}

func forward[T any](ctx context.Context, in <-chan T, out chan<- T) {
	for {
		select {
		case v, ok := <-in:
			if !ok {
				return
			}
			select {
			case out <- v:
			case <-ctx.Done():
				return
			}
		case <-ctx.Done():
			return
		}
	}
}
