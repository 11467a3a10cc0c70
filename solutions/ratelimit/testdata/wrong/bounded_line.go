// It turns callers away once 5,000 wait.
// Breaks: on-time

package ratelimit

import (
	"context"
	"errors"
	"fmt"
	"math"
	"sync/atomic"
	"time"
)

const maxWaiters = 5000

type Limiter struct {
	waiters  atomic.Int32
	interval time.Duration

	turn chan struct{}
	next time.Time
}

func New(perSecond float64) (*Limiter, error) {
	if perSecond <= 0 || math.IsNaN(perSecond) || math.IsInf(perSecond, 0) {
		return nil, fmt.Errorf("ratelimit: rate is %v, want finite and above 0", perSecond)
	}
	interval := min(math.Ceil(float64(time.Second)/perSecond), 1<<62)
	return &Limiter{interval: time.Duration(interval), turn: make(chan struct{}, 1)}, nil
}

func (l *Limiter) Wait(ctx context.Context) error {
	defer l.waiters.Add(-1)
	if l.waiters.Add(1) > maxWaiters {
		return errors.New("ratelimit: too many waiters")
	}
	select {
	case l.turn <- struct{}{}:
		defer func() { <-l.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	if err := sleep(ctx, time.Until(l.next)); err != nil {
		return err
	}
	l.next = time.Now().Add(l.interval)
	return nil
}

func sleep(ctx context.Context, d time.Duration) error {
	if err := ctx.Err(); err != nil || d <= 0 {
		return err
	}
	timer := time.NewTimer(d)
	defer timer.Stop()
	select {
	case <-timer.C:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
