// Do returns at once, and never calls fn.
// Breaks: closed
// Attempt: nothing
package breaker

import (
	"context"
	"errors"
	"time"
)

var ErrOpen = errors.New("open")

type Breaker struct{}

func New(threshold int, cooldown time.Duration) (*Breaker, error) { return &Breaker{}, nil }

func (b *Breaker) Do(ctx context.Context, fn func(context.Context) error) error { return nil }
