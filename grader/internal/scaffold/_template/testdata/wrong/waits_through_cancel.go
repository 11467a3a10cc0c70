// Breaks: cancel
// A waiter does not watch its context.
package NAME

import (
	"context"
	"errors"
)

type Gate struct{ slots chan struct{} }

func New(limit int) (*Gate, error) {
	if limit < 1 {
		return nil, errors.New("limit must be at least 1")
	}
	return &Gate{make(chan struct{}, limit)}, nil
}

func (g *Gate) Do(ctx context.Context, fn func(context.Context) error) error {
	g.slots <- struct{}{}
	defer func() { <-g.slots }()
	if err := ctx.Err(); err != nil {
		return err
	}
	return fn(ctx)
}
