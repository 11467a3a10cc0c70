// Arrivals are numbered in 12 bits, so the order of a long line wraps round.
// Breaks: ties

package priority

import (
	"container/heap"
	"context"
	"fmt"
	"slices"
	"sync"
)

type Queue struct {
	limit int

	mu       sync.Mutex
	running  int
	arrivals uint64
	waiters  waiterHeap
}

func New(limit int) (*Queue, error) {
	if limit < 1 {
		return nil, fmt.Errorf("priority: limit is %d, must be at least 1", limit)
	}
	return &Queue{limit: limit}, nil
}

func (q *Queue) Do(ctx context.Context, priority int, fn func(context.Context) error) error {
	if err := q.acquire(ctx, priority); err != nil {
		return err
	}
	defer q.release()

	if err := ctx.Err(); err != nil {
		return err
	}
	return fn(ctx)
}

func (q *Queue) acquire(ctx context.Context, priority int) error {
	q.mu.Lock()
	if q.running < q.limit {
		q.running++
		q.mu.Unlock()
		return nil
	}
	q.arrivals++
	w := &waiter{priority: priority, arrival: q.arrivals & 0xfff, granted: make(chan struct{})}
	heap.Push(&q.waiters, w)
	q.mu.Unlock()

	select {
	case <-w.granted:
		return nil
	case <-ctx.Done():
	}

	q.mu.Lock()
	defer q.mu.Unlock()
	select {
	case <-w.granted:
		return nil
	default:
		heap.Remove(&q.waiters, w.index)
		return ctx.Err()
	}
}

func (q *Queue) release() {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.waiters) > 0 {
		close(heap.Pop(&q.waiters).(*waiter).granted)
		return
	}
	q.running--
}

type waiter struct {
	priority int
	arrival  uint64
	index    int
	granted  chan struct{}
}

type waiterHeap []*waiter

func (h waiterHeap) Len() int { return len(h) }

func (h waiterHeap) Less(i, j int) bool {
	if h[i].priority != h[j].priority {
		return h[i].priority > h[j].priority
	}
	return h[i].arrival < h[j].arrival
}

func (h waiterHeap) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].index, h[j].index = i, j
}

func (h *waiterHeap) Push(x any) {
	w := x.(*waiter)
	w.index = len(*h)
	*h = append(*h, w)
}

func (h *waiterHeap) Pop() any {
	last := len(*h) - 1
	w := (*h)[last]
	*h = slices.Delete(*h, last, last+1)
	return w
}
