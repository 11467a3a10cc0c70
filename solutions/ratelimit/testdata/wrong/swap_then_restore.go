// A caller swaps in the next turn, and puts the old value back if it came too early. Of two early
// callers, the second can put back the value that the first had only borrowed.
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
		turn := time.Duration(l.next.Swap(int64(now + l.interval)))
		if turn <= now {
			return nil
		}
		l.next.Store(int64(turn))
		if err := sleep(ctx, turn-now); err != nil {
			return err
		}
	}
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
