// Waiters sleep on a sync.Cond over a spin lock, and one shared timer or a context.AfterFunc wakes
// them all to look again.

package slidingwindow

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// A spinLock guards critical sections that never block.
type spinLock struct{ held atomic.Bool }

func (s *spinLock) Lock() {
	for !s.held.CompareAndSwap(false, true) {
		runtime.Gosched()
	}
}

func (s *spinLock) Unlock() { s.held.Store(false) }

type Limiter struct {
	limit  int
	window time.Duration

	mu      spinLock
	changed *sync.Cond
	recent  []time.Time // the last limit admissions, oldest first
	armed   bool        // a timer will broadcast no later than there is room
}

func New(limit int, window time.Duration) (*Limiter, error) {
	if limit < 1 {
		return nil, errors.New("limit must be at least 1")
	}
	if window <= 0 {
		return nil, errors.New("window must be above zero")
	}
	l := &Limiter{limit: limit, window: window}
	l.changed = sync.NewCond(&l.mu)
	return l, nil
}

func (l *Limiter) Wait(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	stop := context.AfterFunc(ctx, func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.changed.Broadcast()
	})
	defer stop()

	l.mu.Lock()
	defer l.mu.Unlock()
	for ctx.Err() == nil {
		d := l.delay()
		if d <= 0 {
			l.record()
			return nil
		}
		if !l.armed {
			l.armed = true
			time.AfterFunc(d, l.ring)
		}
		l.changed.Wait()
	}
	return ctx.Err()
}

func (l *Limiter) ring() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.armed = false
	l.changed.Broadcast()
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
