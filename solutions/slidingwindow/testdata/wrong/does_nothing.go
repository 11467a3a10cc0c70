// Refuses every caller at once.
// Breaks: on-time
// Attempt: nothing

package slidingwindow

import (
	"context"
	"errors"
	"time"
)

type Limiter struct{}

func New(limit int, window time.Duration) (*Limiter, error) {
	return &Limiter{}, nil
}

func (l *Limiter) Wait(ctx context.Context) error {
	return errors.New("not admitted")
}
