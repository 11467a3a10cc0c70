// Package semaphore shares a number of units among callers, who each ask for as many as they need.
package semaphore

import "context"

// A Semaphore grants its units first come, first served. It is safe for concurrent use.
type Semaphore struct{}

// New returns a Semaphore with size units, all free.
// It returns an error if size is below 1.
func New(size int64) (*Semaphore, error) {
	panic("not implemented")
}

// Acquire waits for its turn and takes n units. It fails, and takes nothing,
// if n is not from 1 to the size, or if ctx is cancelled first.
func (s *Semaphore) Acquire(ctx context.Context, n int64) error {
	panic("not implemented")
}

// TryAcquire takes n units if they are free and nobody waits, and reports whether it did.
// It is false if n is not from 1 to the size.
func (s *Semaphore) TryAcquire(n int64) bool {
	panic("not implemented")
}

// Release gives back n units.
func (s *Semaphore) Release(n int64) {
	panic("not implemented")
}
