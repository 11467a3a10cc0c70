// Breaks: result
// The outcome is offered on an unbuffered channel and dropped if nobody listens. An fn that returns before Do
// reaches its select is lost, and Do times out.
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
	done := make(chan outcome[T])
	go func() {
		out := call(fn)
		select {
		case done <- out:
		default:
		}
	}()
	timer := time.NewTimer(limit)
	defer timer.Stop()
	select {
	case out := <-done:
		return out.value, out.err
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
