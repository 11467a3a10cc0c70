// Breaks: result
// The value and the error are stored in two steps, and on waking Do prefers a stored value. If fn returns a value
// and an error exactly at the limit, Do can return that value with a nil error.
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
	var value atomic.Pointer[T]
	var failure atomic.Pointer[error]
	done := make(chan struct{})
	go func() {
		defer close(done)
		out := call(fn)
		value.Store(&out.value)
		if out.err != nil {
			failure.Store(&out.err)
		}
	}()
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	select {
	case <-done:
	case <-ctx.Done():
	}
	v := value.Load()
	if v == nil {
		return zero, ctx.Err()
	}
	if err := failure.Load(); err != nil {
		return *v, *err
	}
	return *v, nil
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
