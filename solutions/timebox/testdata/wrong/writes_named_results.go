// Breaks: no-races
// A time-out writes the named results, and so does the goroutine.
package timebox

import (
	"context"
	"errors"
	"fmt"
	"time"
)

func Do[T any](ctx context.Context, limit time.Duration, fn func() (T, error)) (value T, err error) {
	var zero T
	if fn == nil || limit <= 0 {
		return zero, errors.New("timebox: invalid argument")
	}
	if err := ctx.Err(); err != nil {
		return zero, err
	}
	done := make(chan struct{})
	go func() {
		value, err = call(fn)
		close(done)
	}()
	select {
	case <-done:
		return value, err
	case <-time.After(limit):
		return zero, context.DeadlineExceeded
	case <-ctx.Done():
		return zero, ctx.Err()
	}
}

func call[T any](fn func() (T, error)) (value T, err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("timebox: fn panicked: %v", r)
		}
	}()
	return fn()
}
