// Package NAME limits how many calls run at once. This is the reference, which no candidate is sent.
package NAME

import (
	"context"
	"errors"
)

// A Gate hands a fixed number of slots to its callers.
type Gate struct{ slots chan struct{} }

// New returns a Gate that runs at most limit calls at once.
func New(limit int) (*Gate, error) {
	if limit < 1 {
		return nil, errors.New("limit must be at least 1")
	}
	return &Gate{slots: make(chan struct{}, limit)}, nil
}

// Do waits for a slot, runs fn in it and returns fn's error.
func (g *Gate) Do(ctx context.Context, fn func(context.Context) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case g.slots <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	defer func() { <-g.slots }()
	return fn(ctx)
}
