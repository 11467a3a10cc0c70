// A request above the size is passed to the library, which waits for ever.
// Breaks: bad-args
package semaphore

import (
	"context"
	"fmt"

	"golang.org/x/sync/semaphore"
)

type Semaphore struct {
	size  int64
	units *semaphore.Weighted
}

func New(size int64) (*Semaphore, error) {
	if size < 1 {
		return nil, fmt.Errorf("semaphore: size is %d, must be at least 1", size)
	}
	return &Semaphore{size: size, units: semaphore.NewWeighted(size)}, nil
}

func (s *Semaphore) Acquire(ctx context.Context, n int64) error {
	if n < 1 {
		return fmt.Errorf("semaphore: asked for %d units, must be from 1 to %d", n, s.size)
	}
	return s.units.Acquire(ctx, n)
}

func (s *Semaphore) TryAcquire(n int64) bool { return n >= 1 && s.units.TryAcquire(n) }

func (s *Semaphore) Release(n int64) { s.units.Release(n) }
