// A caller takes a slot, books the next start time and sleeps until then. A cancelled caller's
// turn goes unused.
// Choose: Book turns when you have only the standard library, and a cancelled turn may go unused.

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
	slots    chan struct{}

	mu   sync.Mutex
	next time.Time
}

func New(limit int, perSecond float64) (*Queue, error) {
	if limit < 1 || !(perSecond > 0) || math.IsInf(perSecond, 0) {
		return nil, errors.New("need a positive limit and a finite, positive rate")
	}
	interval := time.Duration(min(float64(time.Second)/perSecond, 1<<62))
	return &Queue{interval: interval, slots: make(chan struct{}, limit)}, nil
}

func (q *Queue) Do(ctx context.Context, fn func(context.Context) error) error {
	select {
	case q.slots <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	defer func() { <-q.slots }()
	if err := q.pace(ctx); err != nil {
		return err
	}
	return fn(ctx)
}

func (q *Queue) pace(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if wait := q.book(); wait > 0 {
		select {
		case <-time.After(wait):
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

func (q *Queue) book() time.Duration {
	q.mu.Lock()
	defer q.mu.Unlock()
	now := time.Now()
	at := now
	if q.next.After(now) {
		at = q.next
	}
	q.next = at.Add(q.interval)
	return at.Sub(now)
}
