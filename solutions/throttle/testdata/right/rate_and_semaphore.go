// Built on x/sync/semaphore and x/time/rate. It fails early when a turn lies past the
// deadline, wraps its errors and turns a panic into an error.
// Choose: Combine the two libraries in everyday code, so that only the order of the waits is left to you.

package throttle

import (
	"context"
	"errors"
	"fmt"
	"math"

	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"
)

type Queue struct {
	slots   *semaphore.Weighted
	turn    *semaphore.Weighted // one reservation at a time, so that cancelling it is exact
	limiter *rate.Limiter
}

func New(limit int, perSecond float64) (*Queue, error) {
	if limit < 1 || !(perSecond > 0) || math.IsInf(perSecond, 0) {
		return nil, errors.New("need a positive limit and a finite, positive rate")
	}
	return &Queue{
		slots:   semaphore.NewWeighted(int64(limit)),
		turn:    semaphore.NewWeighted(1),
		limiter: rate.NewLimiter(rate.Limit(perSecond), 1),
	}, nil
}

func (q *Queue) Do(ctx context.Context, fn func(context.Context) error) error {
	if err := q.slots.Acquire(ctx, 1); err != nil {
		return fmt.Errorf("waiting for a slot: %w", err)
	}
	defer q.slots.Release(1)
	if err := q.pace(ctx); err != nil {
		return fmt.Errorf("waiting for a turn: %w", err)
	}
	return call(ctx, fn)
}

func (q *Queue) pace(ctx context.Context) error {
	if err := q.turn.Acquire(ctx, 1); err != nil {
		return err
	}
	defer q.turn.Release(1)
	return q.limiter.Wait(ctx)
}

func call(ctx context.Context, fn func(context.Context) error) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("fn panicked: %v", r)
		}
	}()
	return fn(ctx)
}
