// Package slidingwindow limits the calls in any span of time.
package slidingwindow

import (
	"context"
	"time"
)

// A Limiter caps the admissions in every span of a given length.
// It is safe for concurrent use.
type Limiter struct{}

// New returns a Limiter that admits limit callers in any span of window.
// It fails unless both are above zero.
func New(limit int, window time.Duration) (*Limiter, error) {
	panic("not implemented")
}

// Wait blocks until the caller is admitted, and returns nil.
// If ctx is done first, it returns ctx.Err().
func (l *Limiter) Wait(ctx context.Context) error {
	panic("not implemented")
}
