// Works each wait out afresh with a guarded shift, reuses one timer, and joins the errors of all
// attempts.
// Choose: Work each wait out afresh when you want no running total, and the caller should see every failure.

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
		return zero, fmt.Errorf("retry: need Attempts >= 1 and 0 < Base <= Max, got %d, %v and %v", p.Attempts, p.Base, p.Max)
	}

	timer := time.NewTimer(time.Hour)
	defer timer.Stop()
	var failures []error
	for k := 0; ; k++ {
		if ctx.Err() != nil {
			return zero, errors.Join(append(failures, context.Cause(ctx))...)
		}
		value, err := fn(ctx)
		if err == nil {
			return value, nil
		}
		failures = append([]error{err}, failures...)
		if k+1 >= p.Attempts || errors.Is(err, ErrPermanent) {
			return zero, errors.Join(failures...)
		}

		wait := p.Max
		if p.Base <= p.Max>>k {
			wait = p.Base << k
		}
		var after *AfterError
		switch {
		case errors.As(err, &after):
			wait = after.Delay
		case p.Jitter != nil:
			wait = p.Jitter(wait)
		}
		if wait > 0 {
			timer.Reset(wait)
			select {
			case <-timer.C:
			case <-ctx.Done():
			}
		}
	}
}
