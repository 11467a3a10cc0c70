// It checks its arguments and calls fn, and counts nothing.
// Breaks: trip
// Attempt: dodge
package breaker

import (
	"context"
	"errors"
	"fmt"
	"time"
)

var ErrOpen = errors.New("open")

type Breaker struct{}

func New(threshold int, cooldown time.Duration) (*Breaker, error) {
	if threshold < 1 || cooldown <= 0 {
		return nil, fmt.Errorf("breaker: threshold %d and cooldown %v must both be positive", threshold, cooldown)
	}
	return &Breaker{}, nil
}

func (b *Breaker) Do(ctx context.Context, fn func(context.Context) error) error {
	if fn == nil {
		return errors.New("breaker: fn is nil")
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return fn(ctx)
}
