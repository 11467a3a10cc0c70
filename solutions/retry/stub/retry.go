// Package retry repeats a failing call with exponential backoff. README.md has the rules.
package retry

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// ErrPermanent marks a failure that another attempt cannot cure.
var ErrPermanent = errors.New("permanent failure")

// An AfterError is a failure that says how long to wait, as a server's Retry-After does.
type AfterError struct {
	Delay time.Duration
}

func (e *AfterError) Error() string {
	return fmt.Sprintf("retry after %v", e.Delay)
}

// A Policy says how often to try and how long to wait in between.
type Policy struct {
	Attempts  int           // calls in all, the first included
	Base, Max time.Duration // the first wait, and the cap on its doubling

	// Jitter, if set, is given each capped wait and returns the one to use.
	Jitter func(time.Duration) time.Duration
}

// Do calls fn until it succeeds, fails permanently, uses up p.Attempts or ctx is cancelled.
// Between attempts it waits as p says, or as long as an *AfterError asks.
func Do[T any](ctx context.Context, p Policy, fn func(context.Context) (T, error)) (T, error) {
	panic("not implemented")
}
