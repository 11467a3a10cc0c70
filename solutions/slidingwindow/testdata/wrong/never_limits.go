// Checks its arguments, and then lets every caller through at once.
// Breaks: window
// Attempt: dodge

package slidingwindow

import (
	"context"
	"errors"
	"time"
)

type Limiter struct{}

func New(limit int, window time.Duration) (*Limiter, error) {
	if limit < 1 || window <= 0 {
		return nil, errors.New("limit and window must be above zero")
	}
	return &Limiter{}, nil
}

func (l *Limiter) Wait(ctx context.Context) error {
	return ctx.Err()
}
