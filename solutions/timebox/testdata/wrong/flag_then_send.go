// Breaks: no-leaks
// The goroutine checks that Do is still there and then sends on an unbuffered channel. When fn returns exactly at
// the limit, Do can leave between the two and the send blocks for ever.
package timebox

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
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
	var returned atomic.Bool
	defer returned.Store(true)
	go func() {
		out := call(fn)
		if !returned.Load() {
			done <- out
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
