// Package priority limits how many calls run at once, and serves the most urgent waiter first.
package priority

import "context"

// A Queue hands a fixed number of slots to its callers: highest priority first,
// and in arrival order among equals. It is safe for concurrent use.
type Queue struct{}

// New returns a Queue that runs at most limit calls at once.
// It returns an error if limit is below 1.
func New(limit int) (*Queue, error) {
	panic("not implemented")
}

// Do waits for a slot at the given priority, runs fn in it and returns fn's error.
// If ctx is cancelled first, fn never runs and the error matches ctx.Err().
func (q *Queue) Do(ctx context.Context, priority int, fn func(context.Context) error) error {
	panic("not implemented")
}
