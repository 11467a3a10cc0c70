// Breaks: result
// A value that comes with an error is thrown away.
package timebox

import (
	"context"
	"errors"
	"fmt"
	"time"
)

type outcome[T any] struct {
	value T
	err   error
}

func Do[T any](ctx context.Context, limit time.Duration, fn func() (T, error)) (T, error) {
	var zero T
	if fn == nil || limit <= 0 {
		return zero, errors.New("timebox: invalid argument")
	}
	if err := ctx.Err(); err != nil {
		return zero, err
	}
	done := make(chan outcome[T], 1)
	go func() {
		value, err := call(fn)
		done <- outcome[T]{value, err}
	}()
	timer := time.NewTimer(limit)
	defer timer.Stop()
	select {
	case o := <-done:
		if o.err != nil {
			return zero, o.err
		}
		return o.value, nil
	case <-timer.C:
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
