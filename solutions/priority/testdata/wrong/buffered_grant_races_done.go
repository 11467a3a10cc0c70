// The releaser counts on a select to skip a cancelled waiter, but the grant channel has a buffer,
// so the send is always ready too. The slot may go to a waiter that is already leaving.
// Breaks: cancel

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
	gone     <-chan struct{}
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
	w := &waiter{priority: priority, ready: make(chan struct{}, 1), gone: ctx.Done()}
	q.join(w)
	q.mu.Unlock()

	select {
	case <-w.ready:
		return nil
	case <-ctx.Done():
	}
	q.mu.Lock()
	q.leave(w)
	q.mu.Unlock()
	return ctx.Err()
}

func (q *Queue) release() {
	q.mu.Lock()
	defer q.mu.Unlock()
	for len(q.line) > 0 {
		w := q.pop()
		select {
		case <-w.gone:
		// Try the next one.
		case w.ready <- struct{}{}:
			return
		}
	}
	q.free++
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
