// Package queue limits how many calls run at once, and serves the rest in arrival order.
package queue

import "context"

// A Queue hands a fixed number of slots to its callers, first come, first served.
// It is safe for concurrent use.
type Queue struct{}

// New returns a Queue that runs at most limit calls at once.
// It returns an error if limit is below 1.
func New(limit int) (*Queue, error) {
	panic("not implemented")
}

// Do waits for a slot, runs fn in it and returns fn's error.
// If ctx is cancelled first, fn never runs and the error matches ctx.Err().
func (q *Queue) Do(ctx context.Context, fn func(context.Context) error) error {
	panic("not implemented")
}
