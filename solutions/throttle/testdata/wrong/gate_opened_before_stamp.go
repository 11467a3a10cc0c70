// A caller lets the next one through the gate before it records its own start. The next one can
// read the old time and start at the same instant.
// Breaks: spacing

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
	gate     chan struct{} // one caller at a time waits for a turn

	mu   sync.Mutex
	next time.Time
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
		slots:    make(chan struct{}, limit),
		gate:     make(chan struct{}, 1),
	}, nil
}

func (q *Queue) Do(ctx context.Context, fn func(context.Context) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case q.slots <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	defer func() { <-q.slots }()

	select {
	case q.gate <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	q.mu.Lock()
	next := q.next
	q.mu.Unlock()
	err := sleep(ctx, time.Until(next))
	<-q.gate
	if err != nil {
		return err
	}

	q.mu.Lock()
	q.next = time.Now().Add(q.interval)
	q.mu.Unlock()
	return fn(ctx)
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
