// The winner cancels the shared context before it reports, so First can see its own cancellation first.
// Breaks: first

package hedge

import (
	"context"
	"errors"
	"fmt"
	"time"
)

type Try[T any] func(ctx context.Context) (T, error)

type outcome[T any] struct {
	value T
	err   error
}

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

	outcomes := make(chan outcome[T], len(tries))
	var errs []error
	for next := 0; ctx.Err() == nil; next++ {
		var due <-chan time.Time
		if next < len(tries) {
			try := tries[next]
			go func() {
				value, err := try(ctx)
				if err == nil {
					cancel()
				}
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
