// After the first attempt, only the wait's select notices a cancellation. A wait of zero is ready
// as well, so select may start another attempt.
// Breaks: cancel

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
	var zero T
	if p.Attempts < 1 || p.Base <= 0 || p.Max < p.Base {
		return zero, errors.New("retry: invalid policy")
	}
	if err := ctx.Err(); err != nil {
		return zero, err
	}
	for k, backoff := 1, p.Base; ; k, backoff = k+1, p.double(backoff) {
		v, err := fn(ctx)
		if err == nil {
			return v, nil
		}
		if k == p.Attempts || errors.Is(err, ErrPermanent) {
			return zero, err
		}
		select {
		case <-time.After(p.wait(backoff, err)):
		case <-ctx.Done():
			return zero, ctx.Err()
		}
	}
}

// wait returns how long to wait after err, given the capped backoff.
func (p Policy) wait(backoff time.Duration, err error) time.Duration {
	var after *AfterError
	if errors.As(err, &after) {
		return max(after.Delay, 0)
	}
	if p.Jitter != nil {
		return max(p.Jitter(backoff), 0)
	}
	return backoff
}

// double returns twice d, capped at p.Max.
func (p Policy) double(d time.Duration) time.Duration {
	if d > p.Max/2 {
		return p.Max
	}
	return 2 * d
}
