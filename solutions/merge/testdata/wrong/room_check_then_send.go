// Breaks: cancel
// A fast path sends without watching the context when the output has room. Two forwarders can both see the last free
// place; the loser blocks, and after a cancellation it stays until somebody receives.
package merge

import (
	"context"
	"sync"
)

// Merge delivers the values of all inputs on one channel.
func Merge[T any](ctx context.Context, ins ...<-chan T) <-chan T {
	out := make(chan T, 1)
	var wg sync.WaitGroup
	for _, in := range ins {
		wg.Go(func() { forward(ctx, in, out) })
	}
	go func() {
		wg.Wait()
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
			if len(out) < cap(out) {
				out <- v
				continue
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
