// Package tokenbucket limits an average rate while it allows bursts.
package tokenbucket

import "context"

// A Bucket holds tokens that refill continuously, up to its capacity.
// It is safe for concurrent use.
type Bucket struct{}

// New returns a full Bucket that gains perSecond tokens a second. It fails
// unless capacity is at least 1 and perSecond is finite and above zero.
func New(capacity int, perSecond float64) (*Bucket, error) {
	panic("not implemented")
}

// Wait blocks until it has taken n tokens, and serves callers in arrival order.
// If ctx is done first, it returns ctx.Err().
// It fails at once unless n is between 1 and the capacity.
func (b *Bucket) Wait(ctx context.Context, n int) error {
	panic("not implemented")
}

// Allow takes n tokens if they exist and nobody waits, and reports whether it did.
// It never blocks. It is false unless n is between 1 and the capacity.
func (b *Bucket) Allow(n int) bool {
	panic("not implemented")
}
