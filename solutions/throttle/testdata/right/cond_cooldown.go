// It never reads the clock: each start sets a flag that a timer clears, and all waiters race
// for the next start on one sync.Cond, in no particular order.
// Choose: Use one sync.Cond when a slot and a turn must be taken together, and few callers wait.

package throttle

import (
	"context"
	"errors"
	"math"
	"sync"
	"time"
)

type Queue struct {
	interval time.Duration

	mu      sync.Mutex
	changed *sync.Cond
	free    int
	cooling bool
}

func New(limit int, perSecond float64) (*Queue, error) {
	if limit < 1 || !(perSecond > 0) || math.IsInf(perSecond, 0) {
		return nil, errors.New("need a positive limit and a finite, positive rate")
	}
	interval := time.Duration(min(float64(time.Second)/perSecond, 1<<62))
	q := &Queue{interval: interval, free: limit}
	q.changed = sync.NewCond(&q.mu)
	return q, nil
}

func (q *Queue) Do(ctx context.Context, fn func(context.Context) error) error {
	if err := q.acquire(ctx); err != nil {
		return err
	}
	defer q.update(func() { q.free++ })
	return fn(ctx)
}

func (q *Queue) acquire(ctx context.Context) error {
	stop := context.AfterFunc(ctx, func() { q.update(func() {}) })
	defer stop()

	q.mu.Lock()
	defer q.mu.Unlock()
	for ctx.Err() == nil && (q.free == 0 || q.cooling) {
		q.changed.Wait()
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	q.free--
	q.cooling = true
	time.AfterFunc(q.interval, func() { q.update(func() { q.cooling = false }) })
	return nil
}

func (q *Queue) update(change func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	change()
	q.changed.Broadcast()
}
