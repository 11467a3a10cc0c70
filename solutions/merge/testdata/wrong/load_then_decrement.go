// Breaks: close
// Each forwarder asks whether it is the last and then counts itself out, in two steps. When two inputs close in one
// instant, both can read 2, and nobody closes the output.
package merge

import (
	"context"
	"sync/atomic"
)

// Merge delivers the values of all inputs on one channel.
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
			defer left.Add(-1)
			forward(ctx, in, out)
			if left.Load() == 1 {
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
