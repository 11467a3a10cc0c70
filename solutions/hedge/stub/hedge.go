// Package hedge races several ways of getting one answer, and starts each only when it is needed.
// README.md has the rules.
package hedge

import (
	"context"
	"time"
)

// A Try is one way to get the answer. It should give up when ctx is cancelled.
type Try[T any] func(ctx context.Context) (T, error)

// First starts tries in order, the next one after delay or as soon as one fails, and returns the first success.
// It cancels the others, but does not wait for them. If all fail, its error matches each of theirs.
func First[T any](ctx context.Context, delay time.Duration, tries []Try[T]) (T, error) {
	panic("not implemented")
}
