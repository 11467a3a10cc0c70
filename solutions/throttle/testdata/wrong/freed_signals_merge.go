// Freed slots are announced on a channel with room for one signal. If two callers have found every
// slot taken but are not yet asleep, two signals merge and one caller sleeps beside a free slot.
// Breaks: on-time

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
	freed    chan struct{}
	gate     chan struct{} // guards next
	next     time.Time

	mu   sync.Mutex
	free int
}

func New(limit int, perSecond float64) (*Queue, error) {
	if limit < 1 {
		return nil, errors.New("limit must be at least 1")
	}
	if !(perSecond > 0) || math.IsInf(perSecond, 0) {
		return nil, errors.New("perSecond must be finite and above zero")
	}
	return &Queue{
		interval: gap(perSecond),
		freed:    make(chan struct{}, 1),
		gate:     make(chan struct{}, 1),
		free:     limit,
	}, nil
}

func (q *Queue) Do(ctx context.Context, fn func(context.Context) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	for !q.tryAcquire() {
		select {
		case <-q.freed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	defer q.release()
	if err := q.pace(ctx); err != nil {
		return err
	}
	return fn(ctx)
}

func (q *Queue) tryAcquire() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.free == 0 {
		return false
	}
	q.free--
	return true
}

func (q *Queue) release() {
	q.mu.Lock()
	q.free++
	q.mu.Unlock()
	select {
	case q.freed <- struct{}{}:
	default:
	}
}

// pace waits for the next turn and takes it.
func (q *Queue) pace(ctx context.Context) error {
	select {
	case q.gate <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	defer func() { <-q.gate }()
	if err := sleep(ctx, time.Until(q.next)); err != nil {
		return err
	}
	q.next = time.Now().Add(q.interval)
	return nil
}

// gap returns the time between two turns, rounded up.
func gap(perSecond float64) time.Duration {
	return time.Duration(min(math.Ceil(1e9/perSecond), 1<<61))
}

// sleep waits for d to pass, or for ctx to be done.
func sleep(ctx context.Context, d time.Duration) error {
	if d <= 0 {
		return nil
	}
	t := time.NewTimer(d)
	defer t.Stop()
	select {
	case <-t.C:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
