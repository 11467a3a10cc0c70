// Every caller joins one line and waits on a sync.Cond until it is at the front and a slot is
// free. context.AfterFunc wakes the line on a cancellation.
// Choose: Use a sync.Cond when the test for starting may grow, and the line is short enough to wake whole.

package queue

import (
	"container/list"
	"context"
	"errors"
	"sync"
)

type Queue struct {
	mu      sync.Mutex
	changed *sync.Cond
	free    int
	line    list.List
}

func New(limit int) (*Queue, error) {
	if limit < 1 {
		return nil, errors.New("limit must be at least 1")
	}
	q := &Queue{free: limit}
	q.changed = sync.NewCond(&q.mu)
	return q, nil
}

func (q *Queue) Do(ctx context.Context, fn func(context.Context) error) error {
	if err := q.acquire(ctx); err != nil {
		return err
	}
	defer q.release()
	return fn(ctx)
}

func (q *Queue) acquire(ctx context.Context) error {
	stop := context.AfterFunc(ctx, q.wake)
	defer stop()

	q.mu.Lock()
	defer q.mu.Unlock()
	place := q.line.PushBack(nil)
	for ctx.Err() == nil && (q.free == 0 || q.line.Front() != place) {
		q.changed.Wait()
	}
	q.line.Remove(place)
	if q.free > 0 {
		q.changed.Broadcast()
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	q.free--
	return nil
}

func (q *Queue) release() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.free++
	q.changed.Broadcast()
}

func (q *Queue) wake() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.changed.Broadcast()
}
