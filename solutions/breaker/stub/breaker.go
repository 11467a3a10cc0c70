// Package breaker stops calling a service that keeps failing, and tries it again after a while.
package breaker

import (
	"context"
	"errors"
	"time"
)

// ErrOpen is what Do returns for a call that it does not let in.
var ErrOpen = errors.New("open")

// A Breaker is a circuit breaker. It is safe for concurrent use.
type Breaker struct{}

// New returns a closed Breaker, which threshold failures in a row open for cooldown.
// It returns an error if threshold is below 1, or cooldown is not positive.
func New(threshold int, cooldown time.Duration) (*Breaker, error) {
	panic("not implemented")
}

// Do runs fn and returns its error, unless the breaker is open.
// It returns an error if fn is nil.
func (b *Breaker) Do(ctx context.Context, fn func(context.Context) error) error {
	panic("not implemented")
}
