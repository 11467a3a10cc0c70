// Breaks: stagger
// A start that a failure causes does not restart the delay. With a delay of 100 ms and a first try that fails at 30
// ms, the third starts at 100 ms instead of 130 ms.
package hedge

import (
	"context"
	"errors"
	"time"
)

// Try is one way to get the value.
type Try[T any] func(ctx context.Context) (T, error)

// First starts the tries delay apart and returns the earliest success.
func First[T any](ctx context.Context, delay time.Duration, tries []Try[T]) (T, error) {
	var zero T
	if len(tries) == 0 || delay < 0 {
		return zero, errors.New("hedge: need at least one try and a delay of zero or more")
	}
	if err := ctx.Err(); err != nil {
		return zero, err
	}
	work, cancel := context.WithCancel(ctx)
	defer cancel()

	results := make(chan outcome[T], len(tries))
	var errs []error
	var due <-chan time.Time
	next := 0
	for {
		if next < len(tries) {
			try := tries[next]
			next++
			go func() {
				v, err := try(work)
				results <- outcome[T]{v, err}
			}()
			if due == nil {
				due = time.After(delay)
			}
		}
		select {
		case r := <-results:
			if r.err == nil {
				return r.value, nil
			}
			if errs = append(errs, r.err); len(errs) == len(tries) {
				return zero, errors.Join(errs...)
			}
		case <-due:
			due = nil
		case <-ctx.Done():
		}
		if err := ctx.Err(); err != nil {
			return zero, err
		}
	}
}

type outcome[T any] struct {
	value T
	err   error
}
