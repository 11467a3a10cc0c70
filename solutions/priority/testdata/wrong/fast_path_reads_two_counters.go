// The fast path reads the free slots and then the number of waiters. It can see a slot just before
// its handover and an empty line just after it, and then takes the same slot.
// Breaks: limit

package priority

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
)

type waiter struct {
	priority int
	ready    chan struct{}
}

type Queue struct {
	entry   sync.Mutex // lets newcomers in one at a time
	free    atomic.Int64
	waiting atomic.Int64

	mu   sync.Mutex
	line []*waiter // most urgent first
}

func New(limit int) (*Queue, error) {
	if limit < 1 {
		return nil, errors.New("limit must be at least 1")
	}
	q := &Queue{}
	q.free.Store(int64(limit))
	return q, nil
}

func (q *Queue) Do(ctx context.Context, priority int, fn func(context.Context) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := q.acquire(ctx, priority); err != nil {
		return err
	}
	defer q.release()
	return fn(ctx)
}

func (q *Queue) acquire(ctx context.Context, priority int) error {
	w := q.enter(priority)
	if w == nil {
		return nil
	}
	select {
	case <-w.ready:
		return nil
	case <-ctx.Done():
	}
	q.mu.Lock()
	left := q.leave(w)
	if left {
		q.waiting.Add(-1)
	}
	q.mu.Unlock()
	if !left {
		q.release()
	}
	return ctx.Err()
}

// enter takes a free slot and returns nil, or returns a place in line.
func (q *Queue) enter(priority int) *waiter {
	q.entry.Lock()
	defer q.entry.Unlock()
	free := q.free.Load()
	waiting := q.waiting.Load()
	if free > 0 && waiting == 0 {
		q.free.Add(-1)
		return nil
	}
	w := &waiter{priority: priority, ready: make(chan struct{})}
	q.mu.Lock()
	defer q.mu.Unlock()
	q.join(w)
	q.waiting.Add(1)
	q.dispatch()
	return w
}

func (q *Queue) release() {
	q.free.Add(1)
	q.mu.Lock()
	defer q.mu.Unlock()
	q.dispatch()
}

// dispatch hands free slots to the most urgent waiters. The caller holds mu.
func (q *Queue) dispatch() {
	for len(q.line) > 0 && q.free.Load() > 0 {
		q.free.Add(-1)
		q.waiting.Add(-1)
		close(q.pop().ready)
	}
}

// join puts w behind every waiter that is at least as urgent. The caller holds mu.
func (q *Queue) join(w *waiter) {
	i := len(q.line)
	for i > 0 && q.line[i-1].priority < w.priority {
		i--
	}
	q.line = slices.Insert(q.line, i, w)
}

// leave takes w out of the line, and reports whether it was there. The caller holds mu.
func (q *Queue) leave(w *waiter) bool {
	i := slices.Index(q.line, w)
	if i >= 0 {
		q.line = slices.Delete(q.line, i, i+1)
	}
	return i >= 0
}

// pop removes the most urgent waiter. The caller holds mu.
func (q *Queue) pop() *waiter {
	w := q.line[0]
	q.line = q.line[1:]
	return w
}
