// Every method returns at once, and nothing is counted.
// Breaks: limit
// Attempt: nothing
package semaphore

import (
	"context"
)

type Semaphore struct{}

func New(size int64) (*Semaphore, error) { return &Semaphore{}, nil }

func (s *Semaphore) Acquire(ctx context.Context, n int64) error { return nil }

func (s *Semaphore) TryAcquire(n int64) bool { return false }

func (s *Semaphore) Release(n int64) {}
