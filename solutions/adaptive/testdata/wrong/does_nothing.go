// Reports success at once, and runs nothing.
// Breaks: result
// Attempt: nothing

package adaptive

import (
	"context"
	"errors"
)

var ErrThrottled = errors.New("throttled")

type Config struct {
	Initial, Min, Max float64
}

type Limiter struct{}

func New(cfg Config) (*Limiter, error) {
	return &Limiter{}, nil
}

func (l *Limiter) Do(ctx context.Context, fn func(context.Context) error) error {
	return nil
}

func (l *Limiter) Rate() float64 {
	return 0
}
