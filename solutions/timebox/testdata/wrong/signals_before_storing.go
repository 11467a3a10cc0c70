// Breaks: result
// The goroutine says that it is done before it has stored the outcome.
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

func Do[T any](ctx context.Context, limit time.Duration, fn func() (T, error)) (T, error) {
	var zero T
	if fn == nil || limit <= 0 {
		return zero, errors.New("timebox: invalid argument")
	}
	if err := ctx.Err(); err != nil {
		return zero, err
	}
	var result atomic.Pointer[outcome[T]]
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	go func() {
		value, err := call(fn)
		cancel()
		result.Store(&outcome[T]{value, err})
	}()
	<-ctx.Done()
	if o := result.Load(); o != nil {
		return o.value, o.err
	}
	return zero, ctx.Err()
}

func call[T any](fn func() (T, error)) (value T, err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("timebox: fn panicked: %v", r)
		}
	}()
	return fn()
}
