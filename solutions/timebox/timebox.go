// Package timebox stops waiting for a slow function.
package timebox

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// Do runs fn and returns what it returns, unless limit passes or ctx ends first.
// Then Do returns an error at once, and fn is left to finish by itself.
func Do[T any](ctx context.Context, limit time.Duration, fn func() (T, error)) (T, error) {
	var zero T
	if fn == nil || limit <= 0 {
		return zero, errors.New("timebox: fn must not be nil, and limit must be above 0")
	}
	if err := ctx.Err(); err != nil {
		return zero, err
	}

	type outcome struct {
		value T
		err   error
	}
	// The buffer lets the goroutine send and end, even when Do has stopped listening.
	done := make(chan outcome, 1)
	go func() {
		// Only the goroutine that panics can recover.
		defer func() {
			if r := recover(); r != nil {
				done <- outcome{err: fmt.Errorf("timebox: fn panicked: %v", r)}
			}
		}()
		value, err := fn()
		done <- outcome{value, err}
	}()

	select {
	case o := <-done:
		return o.value, o.err
	case <-time.After(limit):
		return zero, context.DeadlineExceeded
	case <-ctx.Done():
		return zero, ctx.Err()
	}
}
