// One permit in a channel, which a timer puts back. It never reads the clock, and leaves a
// timer pending after the last call.
// Choose: Pass one permit round when you want no clock arithmetic, and a cancelled waiter must waste no turn.

package ratelimit

import (
	"context"
	"errors"
	"math"
	"time"
)

type Limiter struct {
	interval time.Duration
	permit   chan struct{}
}

func New(perSecond float64) (*Limiter, error) {
	if !(perSecond > 0) || math.IsInf(perSecond, 1) {
		return nil, errors.New("the rate must be finite and above zero")
	}
	interval := time.Duration(float64(time.Second) / perSecond)
	l := &Limiter{interval: interval, permit: make(chan struct{}, 1)}
	l.permit <- struct{}{}
	return l, nil
}

func (l *Limiter) Wait(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case <-l.permit:
		time.AfterFunc(l.interval, func() { l.permit <- struct{}{} })
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
