// There is no select: fn, a timer callback and a context callback each try to settle one promise, and the first
// wins.
package timebox

import (
	"context"
	"errors"
	"fmt"
	"sync"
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
	var once sync.Once
	var first outcome[T]
	settled := make(chan struct{})
	settle := func(out outcome[T]) {
		once.Do(func() {
			first = out
			close(settled)
		})
	}
	timer := time.AfterFunc(limit, func() { settle(outcome[T]{err: context.DeadlineExceeded}) })
	defer timer.Stop()
	stop := context.AfterFunc(ctx, func() { settle(outcome[T]{err: context.Cause(ctx)}) })
	defer stop()
	go func() { settle(call(fn)) }()
	<-settled
	return first.value, first.err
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
