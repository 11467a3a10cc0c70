// A caller looks for room under the read lock and records its admission under the write lock
// without looking again. Two callers can take the last place.
// Breaks: window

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

	mu     sync.RWMutex
	recent []time.Time // the last limit admissions, oldest first
}

func New(limit int, window time.Duration) (*Limiter, error) {
	if limit < 1 {
		return nil, errors.New("limit must be at least 1")
	}
	if window <= 0 {
		return nil, errors.New("window must be above zero")
	}
	return &Limiter{limit: limit, window: window}, nil
}

func (l *Limiter) Wait(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	for {
		l.mu.RLock()
		d := l.delay()
		l.mu.RUnlock()
		if d <= 0 {
			l.mu.Lock()
			l.record()
			l.mu.Unlock()
			return nil
		}
		if err := sleep(ctx, d); err != nil {
			return err
		}
	}
}

// delay returns the time until there is room. The caller holds mu.
func (l *Limiter) delay() time.Duration {
	if len(l.recent) < l.limit {
		return 0
	}
	return l.window - time.Since(l.recent[0])
}

// record notes an admission. The caller holds mu.
func (l *Limiter) record() {
	if len(l.recent) == l.limit {
		l.recent = l.recent[1:]
	}
	l.recent = append(l.recent, time.Now())
}

// sleep waits for d to pass, or for ctx to be done.
func sleep(ctx context.Context, d time.Duration) error {
	if d <= 0 {
		return nil
	}
	t := time.NewTimer(d)
	defer t.Stop()
	select {
	case <-t.C:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
