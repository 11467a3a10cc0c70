// A buffered channel as the semaphore. The runtime moves the oldest blocked sender into the
// buffer as part of a receive, which makes it fair.
// Choose: Use a buffered channel when brevity matters, and you can rely on the runtime's order of senders.

package queue

import (
	"context"
	"errors"
)

type Queue struct{ slots chan struct{} }

func New(limit int) (*Queue, error) {
	if limit < 1 {
		return nil, errors.New("limit must be at least 1")
	}
	return &Queue{slots: make(chan struct{}, limit)}, nil
}

func (q *Queue) Do(ctx context.Context, fn func(context.Context) error) error {
	select {
	case q.slots <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	defer func() { <-q.slots }()
	if err := ctx.Err(); err != nil {
		return err
	}
	return fn(ctx)
}
