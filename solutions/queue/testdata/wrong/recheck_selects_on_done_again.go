// A cancelled waiter looks for a late grant with a select whose other case is ctx.Done() instead
// of default. When both are ready it may overlook the grant, and the slot is lost.
// Breaks: cancel

package queue

import (
	"container/list"
	"context"
	"errors"
	"sync"
)

type Queue struct {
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
	if q.free > 0 {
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
	case <-ctx.Done():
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
	q.mu.Lock()
	defer q.mu.Unlock()
	q.free++
	q.dispatch()
}
