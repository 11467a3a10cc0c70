// A caller whose turn has come passes the baton on in a select that also watches ctx.Done(). If it
// is cancelled at that instant the baton may be dropped, and nobody is admitted again.
// Breaks: terminates

package ratelimit

import (
	"context"
	"errors"
	"math"
	"time"
)

type Limiter struct {
	interval time.Duration
	baton    chan time.Time // holds the time of the next turn
}

func New(perSecond float64) (*Limiter, error) {
	if !(perSecond > 0) || math.IsInf(perSecond, 0) {
		return nil, errors.New("perSecond must be finite and above zero")
	}
	l := &Limiter{interval: gap(perSecond), baton: make(chan time.Time, 1)}
	l.baton <- time.Now()
	return l, nil
}

func (l *Limiter) Wait(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	var turn time.Time
	select {
	case turn = <-l.baton:
	case <-ctx.Done():
		return ctx.Err()
	}
	if err := sleep(ctx, time.Until(turn)); err != nil {
		l.baton <- turn
		return err
	}
	select {
	case l.baton <- time.Now().Add(l.interval):
		return nil
	case <-ctx.Done():
		return ctx.Err()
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
