// Each caller books the next free instant and sleeps until it. First come, first served; a
// cancelled turn goes unused.
// Choose: Book turns when a caller should know its wait on arrival, and a cancelled turn may go unused.

package ratelimit

import (
	"context"
	"errors"
	"math"
	"sync"
	"time"
)

type Limiter struct {
	interval time.Duration

	mu   sync.Mutex
	next time.Time
}

func New(perSecond float64) (*Limiter, error) {
	if !(perSecond > 0) || math.IsInf(perSecond, 1) {
		return nil, errors.New("the rate must be finite and above zero")
	}
	interval := time.Duration(float64(time.Second) / perSecond)
	return &Limiter{interval: interval}, nil
}

func (l *Limiter) Wait(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	l.mu.Lock()
	at := time.Now()
	if at.Before(l.next) {
		at = l.next
	}
	l.next = at.Add(l.interval)
	l.mu.Unlock()
	return sleep(ctx, time.Until(at))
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
