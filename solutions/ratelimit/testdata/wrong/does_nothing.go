// Refuses every caller at once.
// Breaks: on-time
// Attempt: nothing

package ratelimit

import (
	"context"
	"errors"
)

type Limiter struct{}

func New(perSecond float64) (*Limiter, error) {
	return &Limiter{}, nil
}

func (l *Limiter) Wait(ctx context.Context) error {
	return errors.New("not admitted")
}
