// Breaks: result
// With no buffer, a report is dropped if it comes before Do is receiving.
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
	first := make(chan outcome[T])
	report := func(value T, err error) {
		select {
		case first <- outcome[T]{value, err}:
		default:
		}
	}
	timer := time.AfterFunc(limit, func() { report(zero, context.DeadlineExceeded) })
	defer timer.Stop()
	stop := context.AfterFunc(ctx, func() { report(zero, ctx.Err()) })
	defer stop()
	go func() { report(call(fn)) }()
	o := <-first
	return o.value, o.err
}

func call[T any](fn func() (T, error)) (value T, err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("timebox: fn panicked: %v", r)
		}
	}()
	return fn()
}
