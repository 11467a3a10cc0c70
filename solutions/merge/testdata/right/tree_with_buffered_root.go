// Inputs are merged two at a time in a balanced tree, whose root has a small buffer.
package merge

import (
	"context"
)

// Merge delivers the values of all inputs on one channel.
func Merge[T any](ctx context.Context, ins ...<-chan T) <-chan T {
	return join(ctx, ins, 64)
}

func join[T any](ctx context.Context, ins []<-chan T, room int) <-chan T {
	a, b := branch(ctx, ins[:len(ins)/2]), branch(ctx, ins[len(ins)/2:])
	out := make(chan T, room)
	go func() {
		defer close(out)
		for a != nil || b != nil {
			var v T
			var ok bool
			select {
			case v, ok = <-a:
				if !ok {
					a = nil
					continue
				}
			case v, ok = <-b:
				if !ok {
					b = nil
					continue
				}
			case <-ctx.Done():
				return
			}
			select {
			case out <- v:
			case <-ctx.Done():
				return
			}
		}
	}()
	return out
}

func branch[T any](ctx context.Context, ins []<-chan T) <-chan T {
	switch len(ins) {
	case 0:
		return nil
	case 1:
		return ins[0]
	}
	return join(ctx, ins, 0)
}
