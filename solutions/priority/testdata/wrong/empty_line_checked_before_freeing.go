// The releaser finds the line empty in one critical section and frees the slot in another. A
// caller that joins the line between them waits beside a free slot.
// Breaks: keeps-busy

package priority

import (
	"context"
	"errors"
	"slices"
	"sync"
)

type waiter struct {
	priority int
	ready    chan struct{}
}

type Queue struct {
	mu   sync.Mutex
	free int
	line []*waiter // most urgent first
}

func New(limit int) (*Queue, error) {
	if limit < 1 {
		return nil, errors.New("limit must be at least 1")
	}
	return &Queue{free: limit}, nil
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
	q.mu.Lock()
	if q.free > 0 {
		q.free--
		q.mu.Unlock()
		return nil
	}
	w := &waiter{priority: priority, ready: make(chan struct{})}
	q.join(w)
	q.mu.Unlock()

	select {
	case <-w.ready:
		return nil
	case <-ctx.Done():
	}
	q.mu.Lock()
	left := q.leave(w)
	q.mu.Unlock()
	if !left {
		q.release()
	}
	return ctx.Err()
}

func (q *Queue) release() {
	if w := q.next(); w != nil {
		close(w.ready)
		return
	}
	q.mu.Lock()
	q.free++
	q.mu.Unlock()
}

// next removes the most urgent waiter, if there is one.
func (q *Queue) next() *waiter {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.line) == 0 {
		return nil
	}
	return q.pop()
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
