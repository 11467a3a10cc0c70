// A waiter whose context has a deadline watches the deadline alone, and misses an earlier cancellation.
// Breaks: cancel

package queue

import (
	"container/list"
	"context"
	"fmt"
	"sync"
)

type Queue struct {
	limit int

	mu      sync.Mutex
	running int
	waiters list.List
}

func New(limit int) (*Queue, error) {
	if limit < 1 {
		return nil, fmt.Errorf("queue: limit is %d, must be at least 1", limit)
	}
	return &Queue{limit: limit}, nil
}

func (q *Queue) Do(ctx context.Context, fn func(context.Context) error) error {
	if err := q.acquire(ctx); err != nil {
		return err
	}
	defer q.release()

	if err := ctx.Err(); err != nil {
		return err
	}
	return fn(ctx)
}

func (q *Queue) acquire(ctx context.Context) error {
	q.mu.Lock()
	if q.running < q.limit {
		q.running++
		q.mu.Unlock()
		return nil
	}
	granted := make(chan struct{})
	place := q.waiters.PushBack(granted)
	q.mu.Unlock()

	giveUp := ctx
	if deadline, ok := ctx.Deadline(); ok {
		var stop context.CancelFunc
		giveUp, stop = context.WithDeadline(context.Background(), deadline)
		defer stop()
	}
	select {
	case <-granted:
		return nil
	case <-giveUp.Done():
	}

	q.mu.Lock()
	defer q.mu.Unlock()
	select {
	case <-granted:
		return nil
	default:
		q.waiters.Remove(place)
		return giveUp.Err()
	}
}

func (q *Queue) release() {
	q.mu.Lock()
	defer q.mu.Unlock()
	if oldest := q.waiters.Front(); oldest != nil {
		close(q.waiters.Remove(oldest).(chan struct{}))
		return
	}
	q.running--
}
