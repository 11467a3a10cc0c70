// Every call filters the whole log, which is quadratic at a large limit, and waiters compete.
// Choose: Filter a plain log when the limit is small, and the order of waiters does not matter.

package slidingwindow

import (
	"context"
	"errors"
	"sync"
	"time"
)

type Limiter struct {
	limit  int
	window time.Duration

	mu       sync.Mutex
	admitted []time.Time
}

func New(limit int, window time.Duration) (*Limiter, error) {
	if limit < 1 || window <= 0 {
		return nil, errors.New("limit and window must be above zero")
	}
	return &Limiter{limit: limit, window: window}, nil
}

func (l *Limiter) Wait(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	for {
		l.mu.Lock()
		now, kept := time.Now(), l.admitted[:0]
		for _, at := range l.admitted {
			if now.Sub(at) < l.window {
				kept = append(kept, at)
			}
		}
		l.admitted = kept
		if len(l.admitted) < l.limit {
			l.admitted = append(l.admitted, time.Now())
			l.mu.Unlock()
			return nil
		}
		wait := time.Until(l.admitted[0].Add(l.window))
		l.mu.Unlock()
		if err := sleep(ctx, wait); err != nil {
			return err
		}
	}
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
