// Package throttle limits both how many calls run at once and how often they start.
package throttle

import "context"

// A Queue runs calls under a concurrency limit and a rate limit.
// It is safe for concurrent use.
type Queue struct{}

// New returns a Queue that runs at most limit calls at once, and starts them
// at least 1/perSecond seconds apart.
// It returns an error if limit is below 1, or perSecond is not finite and above zero.
func New(limit int, perSecond float64) (*Queue, error) {
	panic("not implemented")
}

// Do waits until both limits allow a start, runs fn and returns fn's error.
// If ctx is cancelled first, fn never runs and the error matches ctx.Err().
func (q *Queue) Do(ctx context.Context, fn func(context.Context) error) error {
	panic("not implemented")
}
