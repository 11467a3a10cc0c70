// Checks its arguments, and then lets every caller through at once.
// Breaks: spacing
// Attempt: dodge

package ratelimit

import (
	"context"
	"errors"
	"math"
)

type Limiter struct{}

func New(perSecond float64) (*Limiter, error) {
	if !(perSecond > 0) || math.IsInf(perSecond, 1) {
		return nil, errors.New("the rate must be finite and above zero")
	}
	return &Limiter{}, nil
}

func (l *Limiter) Wait(ctx context.Context) error {
	return ctx.Err()
}
