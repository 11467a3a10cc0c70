// Breaks: all
// The last stage selects between a buffer of values and a signal that the inputs have ended. One closed input with a
// few values makes both ready, and the buffered values can be dropped.
package merge

import (
	"context"
	"sync"
)

// Merge delivers the values of all inputs on one channel.
func Merge[T any](ctx context.Context, ins ...<-chan T) <-chan T {
	out := make(chan T)
	values := make(chan T, 16)
	finished := make(chan struct{})
	var wg sync.WaitGroup
	for _, in := range ins {
		wg.Go(func() { forward(ctx, in, values) })
	}
	go func() {
		wg.Wait()
		close(finished)
	}()
	go func() {
		defer close(out)
		for {
			select {
			case v := <-values:
				select {
				case out <- v:
				case <-ctx.Done():
					return
				}
			case <-finished:
				return
			}
		}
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
