// Leaves context.Canceled out of its error, as if only a loser could return that.
// Breaks: all-fail

package hedge

import (
	"context"
	"errors"
	"time"
)

type Try[T any] func(ctx context.Context) (T, error)

type outcome[T any] struct {
	value T
	err   error
}

func First[T any](ctx context.Context, delay time.Duration, tries []Try[T]) (T, error) {
	var zero T
	if len(tries) == 0 || delay < 0 {
		return zero, errors.New("hedge: need a try, and a delay of 0 or more")
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	outcomes := make(chan outcome[T], len(tries))
	hurry := make(chan struct{}, len(tries))
	go func() {
		for _, try := range tries {
			if ctx.Err() != nil {
				return
			}
			go func() {
				value, err := try(ctx)
				outcomes <- outcome[T]{value, err}
			}()
			select {
			case <-time.After(delay):
			case <-hurry:
			case <-ctx.Done():
			}
		}
	}()

	var errs []error
	for range tries {
		select {
		case o := <-outcomes:
			if o.err == nil {
				return o.value, nil
			}
			if !errors.Is(o.err, context.Canceled) || ctx.Err() != nil {
				errs = append(errs, o.err)
			}
			hurry <- struct{}{}
		case <-ctx.Done():
			return zero, ctx.Err()
		}
	}
	return zero, errors.Join(errs...)
}
