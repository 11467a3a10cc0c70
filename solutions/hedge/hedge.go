// Package hedge races several ways of getting one answer, and starts each only when it is needed.
package hedge

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// A Try is one way to get the answer. It should give up when ctx is cancelled.
type Try[T any] func(ctx context.Context) (T, error)

type outcome[T any] struct {
	value T
	err   error
}

// First starts tries in order, the next one after delay or as soon as one fails, and returns the first success.
// It cancels the others, but does not wait for them. If all fail, its error matches each of theirs.
func First[T any](ctx context.Context, delay time.Duration, tries []Try[T]) (T, error) {
	var zero T
	if len(tries) == 0 {
		return zero, errors.New("hedge: no tries")
	}
	if delay < 0 {
		return zero, fmt.Errorf("hedge: delay is %v, must not be negative", delay)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	// There is room for every outcome, so a loser can end when nobody is listening any more.
	outcomes := make(chan outcome[T], len(tries))
	var errs []error
	// Each round starts one try, then waits for a reason to start another.
	for next := 0; ctx.Err() == nil; next++ {
		var due <-chan time.Time // nil, and so never ready, once every try has started
		if next < len(tries) {
			try := tries[next]
			go func() {
				value, err := try(ctx)
				outcomes <- outcome[T]{value, err}
			}()
			due = time.After(delay)
		}
		select {
		case o := <-outcomes:
			if o.err == nil {
				return o.value, nil
			}
			if errs = append(errs, o.err); len(errs) == len(tries) {
				return zero, errors.Join(errs...)
			}
		case <-due:
		case <-ctx.Done():
		}
	}
	return zero, ctx.Err()
}
