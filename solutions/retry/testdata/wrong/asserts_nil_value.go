// Wraps a loop that is not generic, and its type assertion panics on a nil value.
// Breaks: terminates

package retry

import (
	"context"
	"errors"
	"fmt"
	"time"
)

var ErrPermanent = errors.New("permanent failure")

type AfterError struct {
	Delay time.Duration
}

func (e *AfterError) Error() string {
	return fmt.Sprintf("retry after %v", e.Delay)
}

type Policy struct {
	Attempts  int
	Base, Max time.Duration

	Jitter func(time.Duration) time.Duration
}

func Do[T any](ctx context.Context, p Policy, fn func(context.Context) (T, error)) (T, error) {
	value, err := do(ctx, p, func(ctx context.Context) (any, error) { return fn(ctx) })
	if err != nil {
		var zero T
		return zero, err
	}
	return value.(T), nil
}

func do(ctx context.Context, p Policy, fn func(context.Context) (any, error)) (any, error) {
	if p.Attempts < 1 || p.Base <= 0 || p.Max < p.Base {
		return nil, fmt.Errorf("retry: need Attempts >= 1 and 0 < Base <= Max, got %+v", p)
	}

	backoff := p.Base
	for attempt := 1; ctx.Err() == nil; attempt++ {
		value, err := fn(ctx)
		if err == nil {
			return value, nil
		}
		if attempt == p.Attempts || errors.Is(err, ErrPermanent) {
			return nil, err
		}

		wait := backoff
		if after, ok := errors.AsType[*AfterError](err); ok {
			wait = after.Delay
		} else if p.Jitter != nil {
			wait = p.Jitter(backoff)
		}
		sleep(ctx, wait)

		backoff += min(backoff, p.Max-backoff)
	}
	return nil, ctx.Err()
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}
