// Every caller joins a sorted list and waits on a sync.Cond until it is at the front and a
// slot is free, so a newcomer at the instant of a release competes on priority.
// Choose: Use a sorted list and a sync.Cond when the line is short, and you want no handover to get wrong.

package priority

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
	line    list.List // of priorities, next to start first
}

func New(limit int) (*Queue, error) {
	if limit < 1 {
		return nil, errors.New("limit must be at least 1")
	}
	q := &Queue{free: limit}
	q.changed = sync.NewCond(&q.mu)
	return q, nil
}

func (q *Queue) Do(ctx context.Context, priority int, fn func(context.Context) error) error {
	if err := q.acquire(ctx, priority); err != nil {
		return err
	}
	defer q.release()
	return fn(ctx)
}

func (q *Queue) acquire(ctx context.Context, priority int) error {
	stop := context.AfterFunc(ctx, q.wake)
	defer stop()

	q.mu.Lock()
	defer q.mu.Unlock()
	place := q.join(priority)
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

func (q *Queue) join(priority int) *list.Element {
	for e := q.line.Back(); e != nil; e = e.Prev() {
		if e.Value.(int) >= priority {
			return q.line.InsertAfter(priority, e)
		}
	}
	return q.line.PushFront(priority)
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
