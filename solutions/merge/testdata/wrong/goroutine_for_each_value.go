// Breaks: order
// Values overtake each other.
package merge

import (
	"context"
	"sync"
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
	var wg sync.WaitGroup
	defer wg.Wait()
	slots := make(chan struct{}, 1)
	for {
		select {
		case v, ok := <-in:
			if !ok {
				return
			}
			send := func() {
				select {
				case out <- v:
				case <-ctx.Done():
				}
			}
			select {
			case slots <- struct{}{}:
				wg.Go(func() { send(); <-slots })
			default:
				send()
			}
		case <-ctx.Done():
			return
		}
	}
}
