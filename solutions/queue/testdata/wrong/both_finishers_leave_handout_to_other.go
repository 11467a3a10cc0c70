// Calls that finish together leave the handing out of slots to the last of them, but each reads
// the count of finishers before it takes itself off. Two can each see the other, and then neither
// wakes a waiter.
// Breaks: keeps-busy

package queue

import (
	"container/list"
	"context"
	"errors"
	"sync"
	"sync/atomic"
)

type Queue struct {
	finishing atomic.Int32 // calls inside release

	mu   sync.Mutex
	free int
	line list.List // of chan struct{}, closed on a grant
}

func New(limit int) (*Queue, error) {
	if limit < 1 {
		return nil, errors.New("limit must be at least 1")
	}
	return &Queue{free: limit}, nil
}

func (q *Queue) Do(ctx context.Context, fn func(context.Context) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := q.acquire(ctx); err != nil {
		return err
	}
	defer q.release()
	return fn(ctx)
}

func (q *Queue) acquire(ctx context.Context) error {
	q.mu.Lock()
	if q.free > 0 && q.line.Len() == 0 {
		q.free--
		q.mu.Unlock()
		return nil
	}
	ready := make(chan struct{})
	place := q.line.PushBack(ready)
	q.mu.Unlock()

	select {
	case <-ready:
		return nil
	case <-ctx.Done():
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	select {
	case <-ready:
		// The slot came anyway: pass it on.
		q.free++
		q.dispatch()
	default:
		q.line.Remove(place)
	}
	return ctx.Err()
}

// dispatch hands free slots to the longest waiters. The caller holds mu.
func (q *Queue) dispatch() {
	for q.free > 0 && q.line.Len() > 0 {
		q.free--
		close(q.line.Remove(q.line.Front()).(chan struct{}))
	}
}

func (q *Queue) release() {
	q.finishing.Add(1)
	q.mu.Lock()
	q.free++
	q.mu.Unlock()

	// The last one out hands over the whole batch.
	last := q.finishing.Load() == 1
	q.finishing.Add(-1)
	if last {
		q.mu.Lock()
		q.dispatch()
		q.mu.Unlock()
	}
}
