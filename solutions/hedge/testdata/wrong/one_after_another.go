// Falls back to the next try on a failure, and never hedges a slow one.
// Breaks: stagger
// Attempt: dodge

package hedge

import (
	"context"
	"errors"
	"time"
)

type Try[T any] func(ctx context.Context) (T, error)

func First[T any](ctx context.Context, delay time.Duration, tries []Try[T]) (T, error) {
	var zero T
	if len(tries) == 0 || delay < 0 {
		return zero, errors.New("hedge: need a try, and a delay of 0 or more")
	}
	var errs []error
	for _, try := range tries {
		if err := ctx.Err(); err != nil {
			return zero, err
		}
		value, err := try(ctx)
		if err == nil {
			return value, nil
		}
		errs = append(errs, err)
	}
	return zero, errors.Join(append(errs, ctx.Err())...)
}
