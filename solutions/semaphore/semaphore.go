// Package semaphore shares a number of units among callers, who each ask for as many as they need.
package semaphore

import (
	"container/list"
	"context"
	"fmt"
	"sync"
)

// A Semaphore grants its units first come, first served. It is safe for concurrent use.
type Semaphore struct {
	size int64

	mu      sync.Mutex
	free    int64     // counted down, since adding to the units in use could overflow
	waiters list.List // of waiter, oldest first; the first never fits in free
}

type waiter struct {
	n       int64
	granted chan struct{} // closed once the units are its own
}

// New returns a Semaphore with size units, all free.
func New(size int64) (*Semaphore, error) {
	if size < 1 {
		return nil, fmt.Errorf("semaphore: size is %d, must be at least 1", size)
	}
	return &Semaphore{size: size, free: size}, nil
}

// Acquire waits for its turn and takes n units. If it returns an error, it has taken nothing.
func (s *Semaphore) Acquire(ctx context.Context, n int64) error {
	if n < 1 || n > s.size {
		return fmt.Errorf("semaphore: asked for %d units, must be from 1 to %d", n, s.size)
	}
	if err := ctx.Err(); err != nil {
		return err
	}

	granted := make(chan struct{})
	s.mu.Lock()
	place := s.waiters.PushBack(waiter{n, granted})
	s.grant()
	s.mu.Unlock()

	select {
	case <-granted:
		return nil
	case <-ctx.Done():
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	select {
	case <-granted:
		// The grant raced with the cancellation. Own the units, or they are lost.
		return nil
	default:
		s.waiters.Remove(place)
		s.grant() // this waiter may have held up smaller ones
		return ctx.Err()
	}
}

// TryAcquire takes n units if they are free and nobody waits, and reports whether it did.
func (s *Semaphore) TryAcquire(n int64) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if n < 1 || n > s.free || s.waiters.Len() > 0 {
		return false
	}
	s.free -= n
	return true
}

// Release gives back n units.
func (s *Semaphore) Release(n int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.free += n
	s.grant()
}

// grant serves the line from the front. It stops at the first waiter who does not
// fit, or a stream of small requests could starve a large one. s.mu must be held.
func (s *Semaphore) grant() {
	for s.waiters.Len() > 0 {
		first := s.waiters.Front()
		w := first.Value.(waiter)
		if w.n > s.free {
			return
		}
		s.free -= w.n
		s.waiters.Remove(first)
		close(w.granted)
	}
}
