// Cancels a slow try when its backup starts, which is a timeout and a retry.
// Breaks: losers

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
	if err := ctx.Err(); err != nil {
		return zero, err
	}
	returned := make(chan struct{})
	defer close(returned)
	outcomes := make(chan outcome[T])
	timer := time.NewTimer(0)
	defer timer.Stop()

	var cancels []context.CancelFunc
	defer func() {
		for _, cancel := range cancels {
			cancel()
		}
	}()
	startNext := func() {
		if len(cancels) == len(tries) {
			return
		}
		for _, cancel := range cancels {
			cancel()
		}
		try := tries[len(cancels)]
		tryCtx, cancel := context.WithCancel(ctx)
		cancels = append(cancels, cancel)
		timer.Reset(delay)
		go func() {
			value, err := try(tryCtx)
			select {
			case outcomes <- outcome[T]{value, err}:
			case <-returned:
			}
		}()
	}

	var errs []error
	for len(errs) < len(tries) {
		select {
		case <-timer.C:
			startNext()
		case o := <-outcomes:
			if o.err == nil {
				return o.value, nil
			}
			errs = append(errs, o.err)
			startNext()
		case <-ctx.Done():
			return zero, context.Cause(ctx)
		}
	}
	return zero, errors.Join(errs...)
}
