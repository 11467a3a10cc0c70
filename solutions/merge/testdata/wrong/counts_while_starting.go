// Breaks: terminates
// The count can fall to 0 before the later inputs are added to it.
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
	for _, in := range ins {
		left.Add(1)
		go func() {
			forward(ctx, in, out)
			if left.Add(-1) == 0 {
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
