// Breaks: keeps-busy
// Only 256 inputs are listened to at a time.
package merge

import (
	"context"
	"sync"
)

func Merge[T any](ctx context.Context, ins ...<-chan T) <-chan T {
	out := make(chan T)
	var wg sync.WaitGroup
	slots := make(chan struct{}, 256)
	for _, in := range ins {
		wg.Go(func() {
			slots <- struct{}{}
			forward(ctx, in, out)
			<-slots
		})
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
			case <-ctx.Done():
				return
			}
		case <-ctx.Done():
			return
		}
	}
}
