// Returns a zero value at once, and starts no try.
// Breaks: first
// Attempt: nothing

package hedge

import (
	"context"
	"time"
)

type Try[T any] func(ctx context.Context) (T, error)

func First[T any](ctx context.Context, delay time.Duration, tries []Try[T]) (T, error) {
	var zero T
	return zero, nil
}
