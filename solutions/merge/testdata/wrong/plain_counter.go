// Breaks: no-races
// The senders share a count with no lock.
package merge

import "context"

func Merge[T any](ctx context.Context, ins ...<-chan T) <-chan T {
	out := make(chan T)
	if len(ins) == 0 {
		close(out)
		return out
	}
	left := len(ins)
	for _, in := range ins {
		go func() {
			forward(ctx, in, out)
			if left--; left == 0 {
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
