// Breaks: first
// A successful try cancels the others before it reports. A loser that answers its cancellation with a fallback value
// and a nil error can get in first and be returned.
package hedge

import (
	"context"
	"errors"
	"sync/atomic"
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

	failed := make(chan struct{}, len(tries))
	result := make(chan outcome[T], len(tries))
	errs := make([]error, len(tries))
	var failures atomic.Int64
	run := func(i int, try Try[T]) {
		v, err := try(work)
		if err == nil {
			cancel()
			result <- outcome[T]{value: v}
			return
		}
		errs[i] = err
		if failures.Add(1) == int64(len(errs)) {
			result <- outcome[T]{err: errors.Join(errs...)}
		}
		failed <- struct{}{}
	}
	turn := make(chan struct{})
	close(turn)
	for i, try := range tries {
		mine, next := turn, make(chan struct{})
		turn = next
		go func() {
			<-mine
			if i > 0 {
				select {
				case <-time.After(delay):
				case <-failed:
				case <-work.Done():
				}
			}
			close(next)
			if work.Err() == nil {
				run(i, try)
			}
		}()
	}
	select {
	case r := <-result:
		return r.value, r.err
	case <-ctx.Done():
		return zero, ctx.Err()
	}
}

type outcome[T any] struct {
	value T
	err   error
}
