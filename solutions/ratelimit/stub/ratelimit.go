// Package ratelimit spaces calls evenly in time.
package ratelimit

import "context"

// A Limiter admits callers one at a time, a fixed interval apart.
// It is safe for concurrent use.
type Limiter struct{}

// New returns a Limiter that admits perSecond callers a second.
// It fails unless perSecond is finite and above zero.
func New(perSecond float64) (*Limiter, error) {
	panic("not implemented")
}

// Wait blocks until the caller is admitted, and returns nil.
// If ctx is done first, it returns ctx.Err().
func (l *Limiter) Wait(ctx context.Context) error {
	panic("not implemented")
}
