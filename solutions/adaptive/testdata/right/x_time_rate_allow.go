// A rate.Limiter is asked only with Allow, so SetLimit has no bookings to upset and a gap
// blends the rates in force. Waiters compete, and a call that returns its own context's
// error is no outcome.
// Choose: Ask a rate.Limiter with Allow when you already use x/time/rate, and waiters may go in any order.

package adaptive

import (
	"context"
	"errors"
	"math"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

var ErrThrottled = errors.New("throttled")

type Config struct {
	Initial, Min, Max float64
}

type Limiter struct {
	cfg Config

	mu     sync.Mutex
	pace   *rate.Limiter
	streak int // successes count up, failures down
	cuts   int
}

func New(cfg Config) (*Limiter, error) {
	for _, r := range []float64{cfg.Initial, cfg.Min, cfg.Max} {
		if !(r > 0) || math.IsInf(r, 1) {
			return nil, errors.New("rates must be finite and above zero")
		}
	}
	if cfg.Initial < cfg.Min || cfg.Initial > cfg.Max {
		return nil, errors.New("the initial rate must be between Min and Max")
	}
	return &Limiter{cfg: cfg, pace: rate.NewLimiter(rate.Limit(cfg.Initial), 1)}, nil
}

func (l *Limiter) Do(ctx context.Context, fn func(context.Context) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	l.mu.Lock()
	for !l.pace.Allow() {
		wait := time.Duration(math.Ceil((1 - l.pace.Tokens()) / l.Rate() * 1e9))
		l.mu.Unlock()
		if err := sleep(ctx, wait); err != nil {
			return err
		}
		l.mu.Lock()
	}
	cuts := l.cuts
	l.mu.Unlock()

	err := fn(ctx)
	ownError := ctx.Err() != nil && errors.Is(err, ctx.Err())
	if !ownError {
		l.record(err, cuts)
	}
	return err
}

func (l *Limiter) Rate() float64 {
	return float64(l.pace.Limit())
}

func (l *Limiter) record(err error, cuts int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case errors.Is(err, ErrThrottled):
		l.streak = 0
		if cuts == l.cuts {
			l.cuts++
			l.scale(0.5)
		}
	case err != nil:
		if l.streak = min(l.streak, 0) - 1; l.streak == -3 {
			l.scale(0.8)
		}
	default:
		if l.streak = max(l.streak, 0) + 1; l.streak == 10 {
			l.scale(1.1)
		}
	}
}

func (l *Limiter) scale(factor float64) {
	l.streak = 0
	l.pace.SetLimit(rate.Limit(min(max(l.Rate()*factor, l.cfg.Min), l.cfg.Max)))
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
