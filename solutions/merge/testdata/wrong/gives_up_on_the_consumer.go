// Breaks: all
// A value is dropped if the consumer is busy for a minute.
package merge

import (
	"context"
	"sync"
	"time"
)

func Merge[T any](ctx context.Context, ins ...<-chan T) <-chan T {
	out := make(chan T)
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
			select {
			case out <- v:
			case <-time.After(time.Minute):
			case <-ctx.Done():
				return
			}
		case <-ctx.Done():
			return
		}
	}
}
