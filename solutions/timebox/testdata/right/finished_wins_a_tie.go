// One derived context stands for both the limit and the caller. The outcome sits in variables that are read only
// after a channel has closed, and a finished fn wins a tie.
//
// Misses: panic
package timebox

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// Do runs fn and waits for it until limit has passed or ctx has ended.
func Do[T any](ctx context.Context, limit time.Duration, fn func() (T, error)) (T, error) {
	var zero T
	if fn == nil || limit <= 0 {
		return zero, errors.New("timebox: need a function and a positive limit")
	}
	if err := ctx.Err(); err != nil {
		return zero, err
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	var value T
	var err error
	done := make(chan struct{})
	go func() {
		value, err = fn()
		close(done)
	}()
	select {
	case <-done:
	case <-ctx.Done():
	}
	select {
	case <-done:
		return value, err
	default:
		return zero, fmt.Errorf("timebox: gave up: %w", ctx.Err())
	}
}
