// Works out every wait in floats, and jitters it, before the first attempt.
// Choose: Work out the schedule first when attempts are few, and you want to log or test the waits alone.

package retry

import (
	"context"
	"errors"
	"fmt"
	"math"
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

	waits := make([]time.Duration, p.Attempts)
	for k := range waits {
		waits[k] = p.Max
		if exact := float64(p.Base) * math.Pow(2, float64(k)); exact < float64(p.Max) {
			waits[k] = time.Duration(exact)
		}
		if p.Jitter != nil {
			waits[k] = p.Jitter(waits[k])
		}
	}
	for attempt := 1; ctx.Err() == nil; attempt++ {
		value, err := fn(ctx)
		if err == nil {
			return value, nil
		}
		if attempt == p.Attempts || errors.Is(err, ErrPermanent) {
			return zero, err
		}

		wait := waits[attempt-1]
		if after, ok := errors.AsType[*AfterError](err); ok {
			wait = after.Delay
		}
		sleep(ctx, wait)

	}
	return zero, ctx.Err()
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}
