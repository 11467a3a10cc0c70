// Package timeout gives a call a time limit.
package timeout

import (
	"context"
	"time"
)

// Do calls fn with a context that ends after limit, and returns its error.
func Do(ctx context.Context, limit time.Duration, fn func(context.Context) error) error {
	panic("not implemented")
}
