// A caller announces its claim on a turn, and stands back for an interval if it then sees another
// claim. Two callers can each see the other, and the turn goes unused.
// Breaks: on-time

package ratelimit

import (
	"context"
	"errors"
	"math"
	"sync/atomic"
	"time"
)

type Limiter struct {
	interval time.Duration
	epoch    time.Time
	next     atomic.Int64 // the next turn, in nanoseconds since epoch
	claims   atomic.Int32 // callers trying to take that turn
}

func New(perSecond float64) (*Limiter, error) {
	if !(perSecond > 0) || math.IsInf(perSecond, 0) {
		return nil, errors.New("perSecond must be finite and above zero")
	}
	return &Limiter{interval: gap(perSecond), epoch: time.Now()}, nil
}

func (l *Limiter) Wait(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	for {
		now := time.Since(l.epoch)
		delay := time.Duration(l.next.Load()) - now
		if delay <= 0 {
			if l.claim(now) {
				return nil
			}
			delay = l.interval // somebody else has this turn
		}
		if err := sleep(ctx, delay); err != nil {
			return err
		}
	}
}

// claim tries to take the turn that is due.
func (l *Limiter) claim(now time.Duration) bool {
	l.claims.Add(1)
	won := l.claims.Load() == 1 && l.next.Load() <= int64(now)
	if won {
		l.next.Store(int64(now + l.interval))
	}
	l.claims.Add(-1)
	return won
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
