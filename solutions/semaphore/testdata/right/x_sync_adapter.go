// A thin adapter that adds argument checks to golang.org/x/sync/semaphore.
//
// Choose: Use this in production code, where a well-tried library beats a semaphore of your own.
package semaphore

import (
	"context"
	"errors"

	"golang.org/x/sync/semaphore"
)

// Semaphore hands out units in arrival order.
type Semaphore struct {
	size  int64
	units *semaphore.Weighted
}

// New returns a semaphore with size free units.
func New(size int64) (*Semaphore, error) {
	if size < 1 {
		return nil, errors.New("semaphore: size must be at least 1")
	}
	return &Semaphore{size: size, units: semaphore.NewWeighted(size)}, nil
}

// Acquire waits in line for n units.
func (s *Semaphore) Acquire(ctx context.Context, n int64) error {
	if n < 1 || n > s.size {
		return errors.New("semaphore: n is out of range")
	}
	return s.units.Acquire(ctx, n)
}

// TryAcquire takes n units if they are free and nobody waits.
func (s *Semaphore) TryAcquire(n int64) bool {
	return n >= 1 && n <= s.size && s.units.TryAcquire(n)
}

// Release gives back n units.
func (s *Semaphore) Release(n int64) {
	s.units.Release(n)
}
