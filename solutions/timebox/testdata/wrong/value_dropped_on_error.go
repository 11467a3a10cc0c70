// Breaks: result
// An error from fn comes back beside the zero value. One fn that returns 7 and an error shows it.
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

// Do runs fn and waits for it until limit has passed or ctx has ended.
func Do[T any](ctx context.Context, limit time.Duration, fn func() (T, error)) (T, error) {
	var zero T
	if fn == nil || limit <= 0 {
		return zero, errors.New("timebox: need a function and a positive limit")
	}
	if err := ctx.Err(); err != nil {
		return zero, err
	}
	done := make(chan outcome[T], 1)
	go func() { done <- call(fn) }()
	timer := time.NewTimer(limit)
	defer timer.Stop()
	select {
	case out := <-done:
		if out.err != nil {
			return zero, out.err
		}
		return out.value, nil
	case <-timer.C:
		return zero, context.DeadlineExceeded
	case <-ctx.Done():
		return zero, ctx.Err()
	}
}

func call[T any](fn func() (T, error)) (out outcome[T]) {
	defer func() {
		if r := recover(); r != nil {
			out.err = fmt.Errorf("timebox: panic: %v", r)
		}
	}()
	out.value, out.err = fn()
	return out
}
