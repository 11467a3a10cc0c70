// Each waiter sleeps on a pooled sync.Cond of its own, which a direct handover or a
// context.AfterFunc signals.

package queue

import (
	"container/list"
	"context"
	"errors"
	"sync"
)

type waiter struct {
	wake    *sync.Cond
	granted bool
}

type Queue struct {
	mu    sync.Mutex
	free  int
	line  list.List // of *waiter
	spare sync.Pool // of *waiter
}

func New(limit int) (*Queue, error) {
	if limit < 1 {
		return nil, errors.New("limit must be at least 1")
	}
	q := &Queue{free: limit}
	q.spare.New = func() any { return &waiter{wake: sync.NewCond(&q.mu)} }
	return q, nil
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
	defer q.mu.Unlock()
	if q.free > 0 {
		q.free--
		return nil
	}
	w := q.spare.Get().(*waiter)
	defer q.spare.Put(w)
	w.granted = false
	place := q.line.PushBack(w)

	// A late signal may reach the next user of w, whose loop ignores it.
	stop := context.AfterFunc(ctx, func() {
		q.mu.Lock()
		defer q.mu.Unlock()
		w.wake.Signal()
	})
	defer stop()
	for !w.granted && ctx.Err() == nil {
		w.wake.Wait()
	}

	err := ctx.Err()
	if !w.granted {
		q.line.Remove(place)
	} else if err != nil {
		q.handOver()
	}
	return err
}

func (q *Queue) release() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.handOver()
}

// handOver gives a slot to the longest waiter, or frees it. The caller holds mu.
func (q *Queue) handOver() {
	if q.line.Len() == 0 {
		q.free++
		return
	}
	w := q.line.Remove(q.line.Front()).(*waiter)
	w.granted = true
	w.wake.Signal()
}
