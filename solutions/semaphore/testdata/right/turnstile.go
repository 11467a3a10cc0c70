// Waiters queue on a channel with room for one, whose blocked senders the runtime serves in order. Only the waiter
// that holds it watches the free units, and takes them itself.
//
// Choose: Use this when you would rather rely on a channel's own queue than keep a list of waiters.
package semaphore

import (
	"context"
	"errors"
	"sync"
)

// Semaphore hands out units in arrival order.
type Semaphore struct {
	size  int64
	turn  chan struct{} // Full while some waiter is first in line.
	freed chan struct{} // Tells that waiter to look again.

	mu      sync.Mutex
	free    int64
	waiting int
}

// New returns a semaphore with size free units.
func New(size int64) (*Semaphore, error) {
	if size < 1 {
		return nil, errors.New("semaphore: size must be at least 1")
	}
	return &Semaphore{size: size, free: size, turn: make(chan struct{}, 1), freed: make(chan struct{}, 1)}, nil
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
	if s.waiting == 0 && n <= s.free {
		s.free -= n
		s.mu.Unlock()
		return nil
	}
	s.waiting++
	s.mu.Unlock()
	defer func() {
		s.mu.Lock()
		s.waiting--
		s.mu.Unlock()
	}()

	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	for !s.claim(n) {
		select {
		case <-s.freed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

func (s *Semaphore) claim(n int64) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if n > s.free {
		return false
	}
	s.free -= n
	return true
}

// TryAcquire takes n units if they are free and nobody waits.
func (s *Semaphore) TryAcquire(n int64) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if n < 1 || n > s.free || s.waiting > 0 {
		return false
	}
	s.free -= n
	return true
}

// Release gives back n units.
func (s *Semaphore) Release(n int64) {
	s.mu.Lock()
	s.free += n
	s.mu.Unlock()
	select {
	case s.freed <- struct{}{}:
	default:
	}
}
