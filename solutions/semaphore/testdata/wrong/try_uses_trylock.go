// Breaks: try
// TryAcquire gives up when the mutex is busy. Size 2: of two overlapping calls for one unit each, one can fail
// although nobody waits.
package semaphore

import (
	"context"
	"errors"
	"slices"
	"sync"
)

type waiter struct {
	n     int64
	ready chan struct{}
}

// Semaphore hands out units in arrival order.
type Semaphore struct {
	size int64

	mu   sync.Mutex
	free int64
	line []*waiter
}

// New returns a semaphore with size free units.
func New(size int64) (*Semaphore, error) {
	if size < 1 {
		return nil, errors.New("semaphore: size must be at least 1")
	}
	return &Semaphore{size: size, free: size}, nil
}

// Acquire waits in line for n units.
func (s *Semaphore) Acquire(ctx context.Context, n int64) error {
	if n < 1 || n > s.size {
		return errors.New("semaphore: n is out of range")
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	s.mu.Lock()
	if s.take(n) {
		s.mu.Unlock()
		return nil
	}
	w := &waiter{n: n, ready: make(chan struct{})}
	s.line = append(s.line, w)
	s.mu.Unlock()

	select {
	case <-w.ready:
		return nil
	case <-ctx.Done():
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	i := slices.Index(s.line, w)
	if i < 0 {
		return nil // Already granted.
	}
	s.line = slices.Delete(s.line, i, i+1)
	s.grant()
	return ctx.Err()
}

// TryAcquire takes n units if they are free and nobody waits.
func (s *Semaphore) TryAcquire(n int64) bool {
	if !s.mu.TryLock() {
		return false
	}
	defer s.mu.Unlock()
	return n >= 1 && s.take(n)
}

// Release gives back n units.
func (s *Semaphore) Release(n int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.free += n
	s.grant()
}

func (s *Semaphore) take(n int64) bool {
	if len(s.line) > 0 || n > s.free {
		return false
	}
	s.free -= n
	return true
}

func (s *Semaphore) grant() {
	for len(s.line) > 0 && s.line[0].n <= s.free {
		w := s.line[0]
		s.line = s.line[1:]
		s.free -= w.n
		close(w.ready)
	}
}
