// Each call starts a goroutine that watches the context, and stays once the call is granted.
// Breaks: no-leaks
package semaphore

import (
	"context"
	"fmt"
	"slices"
	"sync"
)

type Semaphore struct {
	size int64

	mu   sync.Mutex
	used int64
	line []chan struct{}
}

func New(size int64) (*Semaphore, error) {
	if size < 1 {
		return nil, fmt.Errorf("semaphore: size is %d, must be at least 1", size)
	}
	return &Semaphore{size: size}, nil
}

func (s *Semaphore) Acquire(ctx context.Context, n int64) error {
	if n < 1 || n > s.size {
		return fmt.Errorf("semaphore: asked for %d units, must be from 1 to %d", n, s.size)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	nudged := make(chan struct{}, 1)
	s.line = append(s.line, nudged)
	defer s.leave(nudged)
	cancelled := make(chan struct{})
	go func() {
		<-ctx.Done()
		close(cancelled)
	}()
	for ctx.Err() == nil {
		if s.line[0] == nudged && s.fits(n) {
			s.used += n
			return nil
		}
		s.mu.Unlock()
		select {
		case <-nudged:
		case <-cancelled:
		}
		s.mu.Lock()
	}
	return ctx.Err()
}

func (s *Semaphore) TryAcquire(n int64) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if n < 1 || len(s.line) > 0 || !s.fits(n) {
		return false
	}
	s.used += n
	return true
}

func (s *Semaphore) Release(n int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.used -= n
	s.nudge()
}

func (s *Semaphore) fits(n int64) bool { return n <= s.size-s.used }

func (s *Semaphore) leave(nudged chan struct{}) {
	i := slices.Index(s.line, nudged)
	s.line = slices.Delete(s.line, i, i+1)
	s.nudge()
}

func (s *Semaphore) nudge() {
	if len(s.line) == 0 {
		return
	}
	select {
	case s.line[0] <- struct{}{}:
	default:
	}
}
