// Checks its arguments, and then lets every caller through at once. The rate never changes.
// Breaks: spacing
// Attempt: dodge

package adaptive

import (
	"context"
	"errors"
	"math"
)

var ErrThrottled = errors.New("throttled")

type Config struct {
	Initial, Min, Max float64
}

type Limiter struct {
	rate float64
}

func New(cfg Config) (*Limiter, error) {
	if !(0 < cfg.Min && cfg.Min <= cfg.Initial && cfg.Initial <= cfg.Max) || math.IsInf(cfg.Max, 1) {
		return nil, errors.New("rates must be finite, with 0 < Min <= Initial <= Max")
	}
	return &Limiter{rate: cfg.Initial}, nil
}

func (l *Limiter) Do(ctx context.Context, fn func(context.Context) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return fn(ctx)
}

func (l *Limiter) Rate() float64 {
	return l.rate
}
