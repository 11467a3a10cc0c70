// If the caller has a deadline, fn gets a context with that deadline but without the caller's cancellation.
// Breaks: cancel

package throttle

import (
	"context"
	"fmt"
	"math"
	"time"
)

const maxInterval = 1 << 62

type Queue struct {
	interval time.Duration
	slots    gate

	turn gate
	last time.Time
}

func New(limit int, perSecond float64) (*Queue, error) {
	if limit < 1 {
		return nil, fmt.Errorf("throttle: limit is %d, must be at least 1", limit)
	}
	if perSecond <= 0 || math.IsNaN(perSecond) || math.IsInf(perSecond, 0) {
		return nil, fmt.Errorf("throttle: rate is %v, must be finite and above zero", perSecond)
	}
	return &Queue{
		interval: time.Duration(min(math.Ceil(float64(time.Second)/perSecond), maxInterval)),
		slots:    make(gate, limit),
		turn:     make(gate, 1),
	}, nil
}

func (q *Queue) Do(ctx context.Context, fn func(context.Context) error) error {
	if err := q.slots.enter(ctx); err != nil {
		return err
	}
	defer q.slots.leave()
	if err := q.pace(ctx); err != nil {
		return err
	}
	if deadline, ok := ctx.Deadline(); ok {
		var stop context.CancelFunc
		ctx, stop = context.WithDeadline(context.WithoutCancel(ctx), deadline)
		defer stop()
	}
	return fn(ctx)
}

func (q *Queue) pace(ctx context.Context) error {
	if err := q.turn.enter(ctx); err != nil {
		return err
	}
	defer q.turn.leave()
	if wait := q.interval - time.Since(q.last); wait > 0 {
		select {
		case <-time.After(wait):
		case <-ctx.Done():
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	q.last = time.Now()
	return nil
}

type gate chan struct{}

func (g gate) enter(ctx context.Context) error {
	select {
	case g <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (g gate) leave() { <-g }
