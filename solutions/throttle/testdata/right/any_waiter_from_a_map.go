// Waiters sit in a map, from which each turn takes whichever one the range yields first, and a
// context.AfterFunc removes those who give up.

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
	free    int
	resting bool // the last start was less than an interval ago
	waiters map[chan error]context.Context
}

func New(limit int, perSecond float64) (*Queue, error) {
	if limit < 1 {
		return nil, errors.New("limit must be at least 1")
	}
	if !(perSecond > 0) || math.IsInf(perSecond, 0) {
		return nil, errors.New("perSecond must be finite and above zero")
	}
	return &Queue{interval: gap(perSecond), free: limit, waiters: map[chan error]context.Context{}}, nil
}

func (q *Queue) Do(ctx context.Context, fn func(context.Context) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	answer := make(chan error, 1)
	q.update(func() { q.waiters[answer] = ctx })
	stop := context.AfterFunc(ctx, func() {
		q.update(func() {
			if _, ok := q.waiters[answer]; ok {
				delete(q.waiters, answer)
				answer <- ctx.Err()
			}
		})
	})
	err := <-answer
	stop()
	if err != nil {
		return err
	}
	defer q.update(func() { q.free++ })
	return fn(ctx)
}

// update applies a change under the lock, and then starts a waiter if both limits allow it.
func (q *Queue) update(change func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	change()
	if q.resting || q.free == 0 {
		return
	}
	for answer, ctx := range q.waiters {
		delete(q.waiters, answer)
		err := ctx.Err()
		answer <- err
		if err == nil {
			q.free--
			q.resting = true
			time.AfterFunc(q.interval, func() {
				q.update(func() { q.resting = false })
			})
			return
		}
	}
}

// gap returns the time between two turns, rounded up.
func gap(perSecond float64) time.Duration {
	return time.Duration(min(math.Ceil(1e9/perSecond), 1<<61))
}
