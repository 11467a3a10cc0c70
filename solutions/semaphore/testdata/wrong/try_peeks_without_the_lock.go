// TryAcquire reads the free units before it locks, as a short cut.
// Breaks: no-races
package semaphore

import (
	"container/list"
	"context"
	"fmt"
	"sync"
)

type Semaphore struct {
	size int64

	mu      sync.Mutex
	free    int64
	waiters list.List
}

type waiter struct {
	n       int64
	granted chan struct{}
}

func New(size int64) (*Semaphore, error) {
	if size < 1 {
		return nil, fmt.Errorf("semaphore: size is %d, must be at least 1", size)
	}
	return &Semaphore{size: size, free: size}, nil
}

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
		return nil
	default:
		s.waiters.Remove(place)
		s.grant()
		return ctx.Err()
	}
}

func (s *Semaphore) TryAcquire(n int64) bool {
	if n > s.free {
		return false
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if n < 1 || n > s.free || s.waiters.Len() > 0 {
		return false
	}
	s.free -= n
	return true
}

func (s *Semaphore) Release(n int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.free += n
	s.grant()
}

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
