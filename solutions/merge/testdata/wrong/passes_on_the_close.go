// Breaks: all
// The zero value of a closed input is sent on.
package merge

import "context"

func Merge[T any](ctx context.Context, ins ...<-chan T) <-chan T {
	out := make(chan T)
	if len(ins) == 0 {
		close(out)
		return out
	}
	if len(ins) == 1 {
		go join(ctx, ins[0], nil, out)
		return out
	}
	half := len(ins) / 2
	go join(ctx, Merge(ctx, ins[:half]...), Merge(ctx, ins[half:]...), out)
	return out
}

func join[T any](ctx context.Context, a, b <-chan T, out chan<- T) {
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
}
