// Breaks: deadline
// Attempt: dodge
// It calls fn itself, and only then asks whether that took too long.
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
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	value, err := call(fn)
	if ctx.Err() != nil {
		return zero, ctx.Err()
	}
	return value, err
}

func call[T any](fn func() (T, error)) (value T, err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("timebox: fn panicked: %v", r)
		}
	}()
	return fn()
}
