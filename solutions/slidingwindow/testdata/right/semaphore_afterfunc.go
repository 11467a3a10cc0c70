// An admission holds a place in a semaphore, and a timer gives it back one window later.
// Timers stay pending after the last call.
// Choose: Use a semaphore and timers for the least code, if a timer for each recent admission is affordable.

package slidingwindow

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/semaphore"
)

type Limiter struct {
	window time.Duration
	places *semaphore.Weighted
}

func New(limit int, window time.Duration) (*Limiter, error) {
	if limit < 1 || window <= 0 {
		return nil, errors.New("limit and window must be above zero")
	}
	return &Limiter{window: window, places: semaphore.NewWeighted(int64(limit))}, nil
}

func (l *Limiter) Wait(ctx context.Context) error {
	if err := l.places.Acquire(ctx, 1); err != nil {
		return err
	}
	time.AfterFunc(l.window, func() { l.places.Release(1) })
	return nil
}
