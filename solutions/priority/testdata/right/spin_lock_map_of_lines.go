// A spin lock guards a map from priority to a line of waiters, and a releaser ranges over the map
// to find the most urgent line.

package priority

import (
	"container/list"
	"context"
	"errors"
	"math"
	"runtime"
	"sync/atomic"
)

// A spinLock guards critical sections that never block.
type spinLock struct{ held atomic.Bool }

func (s *spinLock) Lock() {
	for !s.held.CompareAndSwap(false, true) {
		runtime.Gosched()
	}
}

func (s *spinLock) Unlock() { s.held.Store(false) }

type Queue struct {
	mu    spinLock
	free  int
	lines map[int]*list.List // of chan struct{}; no line is empty
}

func New(limit int) (*Queue, error) {
	if limit < 1 {
		return nil, errors.New("limit must be at least 1")
	}
	return &Queue{free: limit, lines: map[int]*list.List{}}, nil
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
	if q.lines[priority] == nil {
		q.lines[priority] = list.New()
	}
	ready := make(chan struct{})
	place := q.lines[priority].PushBack(ready)
	q.mu.Unlock()

	select {
	case <-ready:
		if ctx.Err() == nil {
			return nil
		}
	case <-ctx.Done():
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	select {
	case <-ready:
		q.handOver()
	default:
		q.remove(priority, place)
	}
	return ctx.Err()
}

func (q *Queue) release() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.handOver()
}

// handOver gives a slot to the most urgent waiter, or frees it. The caller holds mu.
func (q *Queue) handOver() {
	if len(q.lines) == 0 {
		q.free++
		return
	}
	best := math.MinInt
	for p := range q.lines {
		best = max(best, p)
	}
	close(q.remove(best, q.lines[best].Front()))
}

// remove takes a waiter out of its line. The caller holds mu.
func (q *Queue) remove(priority int, place *list.Element) chan struct{} {
	line := q.lines[priority]
	ready := line.Remove(place).(chan struct{})
	if line.Len() == 0 {
		delete(q.lines, priority)
	}
	return ready
}
