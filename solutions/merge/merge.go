// Package merge joins many channels into one.
package merge

import (
	"context"
	"sync"
)

// Merge returns a channel that gives the values of all of ins, as they come.
// It is closed once every input is closed and passed on, or when ctx ends.
func Merge[T any](ctx context.Context, ins ...<-chan T) <-chan T {
	out := make(chan T)
	var wg sync.WaitGroup
	for _, in := range ins {
		wg.Go(func() { forward(ctx, in, out) })
	}
	// No sender knows whether it is the last, so another goroutine waits for them all, and closes.
	go func() {
		wg.Wait()
		close(out)
	}()
	return out
}

// forward waits in two places, and either wait could last for ever, so both watch ctx.
func forward[T any](ctx context.Context, in <-chan T, out chan<- T) {
	for {
		select {
		case value, ok := <-in:
			if !ok {
				return
			}
			select {
			case out <- value:
			case <-ctx.Done():
				return
			}
		case <-ctx.Done():
			return
		}
	}
}
