// After fn, the slot is given back in a select that also watches ctx.Done(). If the context was
// cancelled while fn ran, both cases are ready and the slot may be kept for ever.
// Breaks: cancel

package throttle

import (
	"context"
	"errors"
	"math"
	"time"
)

type Queue struct {
	interval time.Duration
	slots    chan struct{}
	gate     chan struct{} // guards next
	next     time.Time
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
	if err := q.pace(ctx); err != nil {
		<-q.slots
		return err
	}
	defer func() {
		select {
		case <-q.slots:
		case <-ctx.Done():
		}
	}()
	return fn(ctx)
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
