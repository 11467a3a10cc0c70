// Each caller books an instant one window after the booking limit places before its own.
// First come, first served; a cancelled turn goes unused.
// Choose: Book places in a ring when you want fixed memory and arrival order, and can waste a cancelled turn.

package slidingwindow

import (
	"context"
	"errors"
	"sync"
	"time"
)

type Limiter struct {
	window time.Duration

	mu     sync.Mutex
	freeAt []time.Time
	oldest int
}

func New(limit int, window time.Duration) (*Limiter, error) {
	if limit < 1 || window <= 0 {
		return nil, errors.New("limit and window must be above zero")
	}
	return &Limiter{window: window, freeAt: make([]time.Time, limit)}, nil
}

func (l *Limiter) Wait(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	l.mu.Lock()
	at := time.Now()
	if free := l.freeAt[l.oldest]; free.After(at) {
		at = free
	}
	l.freeAt[l.oldest] = at.Add(l.window)
	l.oldest = (l.oldest + 1) % len(l.freeAt)
	l.mu.Unlock()
	return sleep(ctx, time.Until(at))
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
