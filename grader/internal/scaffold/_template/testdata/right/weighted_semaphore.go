// A right solution that is unlike the reference, to show that the suite is fair to it.
package NAME

import (
	"context"
	"errors"

	"golang.org/x/sync/semaphore"
)

type Gate struct{ slots *semaphore.Weighted }

func New(limit int) (*Gate, error) {
	if limit < 1 {
		return nil, errors.New("limit must be at least 1")
	}
	return &Gate{semaphore.NewWeighted(int64(limit))}, nil
}

func (g *Gate) Do(ctx context.Context, fn func(context.Context) error) error {
	if err := g.slots.Acquire(ctx, 1); err != nil {
		return err
	}
	defer g.slots.Release(1)
	return fn(ctx)
}
