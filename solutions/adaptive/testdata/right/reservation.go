// Each caller books its start on arrival, at the rate of that moment, and later changes move
// no booking. A cancelled turn goes unused, and every throttle halves.
// Misses: one-cut
// Choose: Book starts on arrival when the line is short, since a change of rate moves no booking.

package adaptive

import (
	"context"
	"errors"
	"math"
	"sync"
	"time"
)

var ErrThrottled = errors.New("throttled")

type Config struct {
	Initial, Min, Max float64
}

type Limiter struct {
	cfg Config

	mu     sync.Mutex
	next   time.Time
	rate   float64
	streak int // successes count up, failures down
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
	return &Limiter{cfg: cfg, rate: cfg.Initial}, nil
}

func (l *Limiter) Do(ctx context.Context, fn func(context.Context) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	l.mu.Lock()
	at := time.Now()
	if at.Before(l.next) {
		at = l.next
	}
	l.next = at.Add(gap(l.rate))
	l.mu.Unlock()
	if err := sleep(ctx, time.Until(at)); err != nil {
		return err
	}
	err := fn(ctx)
	l.record(err)
	return err
}

func (l *Limiter) Rate() float64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.rate
}

func (l *Limiter) record(err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case errors.Is(err, ErrThrottled):
		l.scale(0.5)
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
	l.rate = min(max(l.rate*factor, l.cfg.Min), l.cfg.Max)
}

func gap(perSecond float64) time.Duration {
	return time.Duration(float64(time.Second) / perSecond)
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
