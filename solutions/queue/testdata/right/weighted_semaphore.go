// Built on x/sync/semaphore. It wraps errors, reports the cause of a cancellation, gives fn a
// derived context and turns a panic into an error.
// Choose: Use x/sync/semaphore in everyday code: it keeps an explicit line, and lets calls differ in weight.

package queue

import (
	"context"
	"errors"
	"fmt"

	"golang.org/x/sync/semaphore"
)

type Queue struct{ slots *semaphore.Weighted }

func New(limit int) (*Queue, error) {
	if limit < 1 {
		return nil, errors.New("limit must be at least 1")
	}
	return &Queue{slots: semaphore.NewWeighted(int64(limit))}, nil
}

func (q *Queue) Do(ctx context.Context, fn func(context.Context) error) error {
	if q.slots.Acquire(ctx, 1) != nil {
		return fmt.Errorf("waiting for a slot: %w", context.Cause(ctx))
	}
	defer q.slots.Release(1)
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if err := call(ctx, fn); err != nil {
		return fmt.Errorf("queued call: %w", err)
	}
	return nil
}

func call(ctx context.Context, fn func(context.Context) error) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("fn panicked: %v", r)
		}
	}()
	return fn(ctx)
}
