// Every request takes the whole semaphore, whatever its size.
// Breaks: keeps-busy
// Attempt: dodge
package semaphore

import (
	"context"
	"fmt"
	"sync"

	"golang.org/x/sync/semaphore"
)

type Semaphore struct {
	size  int64
	units *semaphore.Weighted

	mu   sync.Mutex
	held int64
}

func New(size int64) (*Semaphore, error) {
	if size < 1 {
		return nil, fmt.Errorf("semaphore: size is %d, must be at least 1", size)
	}
	return &Semaphore{size: size, units: semaphore.NewWeighted(size)}, nil
}

func (s *Semaphore) Acquire(ctx context.Context, n int64) error {
	if n < 1 || n > s.size {
		return fmt.Errorf("semaphore: asked for %d units, must be from 1 to %d", n, s.size)
	}
	if err := s.units.Acquire(ctx, s.size); err != nil {
		return err
	}
	s.hold(n)
	return nil
}

func (s *Semaphore) TryAcquire(n int64) bool {
	return n >= 1 && n <= s.size && s.units.TryAcquire(s.size) && s.hold(n)
}

func (s *Semaphore) Release(n int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.held -= n; s.held == 0 {
		s.units.Release(s.size)
	}
}

func (s *Semaphore) hold(n int64) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.held = n
	return true
}
