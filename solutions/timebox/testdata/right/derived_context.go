// Choose: Choose a derived context when one signal should stand for both the limit and the caller leaving.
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
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	done := make(chan outcome[T])
	go func() {
		value, err := call(fn)
		// The deferred cancel ends this wait if Do has left, so the channel needs no buffer.
		select {
		case done <- outcome[T]{value, err}:
		case <-ctx.Done():
		}
	}()
	select {
	case o := <-done:
		return o.value, o.err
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
