// Checks the policy, and then makes a single attempt.
// Breaks: attempts
// Attempt: dodge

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
	var zero T
	if p.Attempts < 1 || p.Base <= 0 || p.Max < p.Base {
		return zero, errors.New("invalid policy")
	}
	if err := ctx.Err(); err != nil {
		return zero, err
	}
	return fn(ctx)
}
