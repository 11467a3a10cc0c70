// Breaks: all
// Attempt: nothing
// It returns a closed channel.
package merge

import "context"

func Merge[T any](ctx context.Context, ins ...<-chan T) <-chan T {
	out := make(chan T)
	close(out)
	return out
}
