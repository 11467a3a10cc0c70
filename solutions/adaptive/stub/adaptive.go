// Package adaptive paces calls at a rate that follows their outcomes.
package adaptive

import (
	"context"
	"errors"
)

// ErrThrottled, or an error that wraps it, reports that the server wants fewer calls.
var ErrThrottled = errors.New("throttled")

// Config holds the rate to start at and its bounds, in calls per second.
type Config struct {
	Initial, Min, Max float64
}

// A Limiter spaces calls evenly, faster while they succeed and slower
// when they do not. It is safe for concurrent use.
type Limiter struct{}

// New returns a Limiter that starts at cfg.Initial. It fails unless all three
// rates are finite and above zero, and Initial is between Min and Max.
func New(cfg Config) (*Limiter, error) {
	panic("not implemented")
}

// Do waits for its turn, runs fn, adjusts the rate and returns fn's error.
// If ctx is done first, it returns ctx.Err() and fn does not run.
func (l *Limiter) Do(ctx context.Context, fn func(context.Context) error) error {
	panic("not implemented")
}

// Rate returns the current rate, in calls per second.
func (l *Limiter) Rate() float64 {
	panic("not implemented")
}
