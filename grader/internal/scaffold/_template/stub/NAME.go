// Package NAME limits how many calls run at once.
package NAME

import "context"

// A Gate hands a fixed number of slots to its callers. It is safe for concurrent use.
type Gate struct{}

// New returns a Gate that runs at most limit calls at once.
// It returns an error if limit is below 1.
func New(limit int) (*Gate, error) {
	panic("not implemented")
}

// Do waits for a slot, runs fn in it and returns fn's error.
// If ctx is cancelled first, fn never runs and the error matches ctx.Err().
func (g *Gate) Do(ctx context.Context, fn func(context.Context) error) error {
	panic("not implemented")
}
