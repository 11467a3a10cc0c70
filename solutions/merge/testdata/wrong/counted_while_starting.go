// Breaks: close
// Inputs are counted one by one as their goroutines start. If the first input is already closed, the count can reach
// zero before the second is added, and the output closes with that input still open.
package merge

import (
	"context"
	"sync"
	"sync/atomic"
)

// Merge delivers the values of all inputs on one channel.
func Merge[T any](ctx context.Context, ins ...<-chan T) <-chan T {
	out := make(chan T)
	if len(ins) == 0 {
		close(out)
		return out
	}
	ctx, finish := context.WithCancel(ctx)
	var active atomic.Int64
	var wg sync.WaitGroup
	for _, in := range ins {
		active.Add(1)
		wg.Go(func() {
			forward(ctx, in, out)
			if active.Add(-1) == 0 {
				finish()
			}
		})
	}
	go func() {
		wg.Wait()
		finish()
		close(out)
	}()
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
