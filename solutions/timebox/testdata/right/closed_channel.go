// Choose: Choose a closed channel when several goroutines may wait for one outcome, since a close wakes them all.
package timebox

import (
	"context"
	"errors"
	"fmt"
	"time"
)

func Do[T any](ctx context.Context, limit time.Duration, fn func() (T, error)) (T, error) {
	var zero T
	if fn == nil || limit <= 0 {
		return zero, errors.New("timebox: invalid argument")
	}
	if err := ctx.Err(); err != nil {
		return zero, err
	}
	// These are read only after done is closed. They must not be named results, which every return writes.
	var value T
	var err error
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
