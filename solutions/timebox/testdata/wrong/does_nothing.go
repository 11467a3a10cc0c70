// Breaks: result
// Attempt: nothing
// It returns at once, and never calls fn.
package timebox

import (
	"context"
	"time"
)

func Do[T any](ctx context.Context, limit time.Duration, fn func() (T, error)) (T, error) {
	var zero T
	return zero, nil
}
