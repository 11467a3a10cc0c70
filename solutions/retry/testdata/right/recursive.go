// Calls itself with a policy of one attempt fewer, and waits on a context with a timeout.
// Choose: Recurse when attempts are few, and you want what is left of the policy to be the only state.

package retry

import (
	"context"
	"errors"
	"fmt"
	"time"
)

var ErrPermanent = errors.New("permanent failure")

type AfterError struct {
	Delay time.Duration
}

func (e *AfterError) Error() string {
	return fmt.Sprintf("retry after %v", e.Delay)
}

type Policy struct {
	Attempts  int
	Base, Max time.Duration

	Jitter func(time.Duration) time.Duration
}

func Do[T any](ctx context.Context, p Policy, fn func(context.Context) (T, error)) (T, error) {
	var zero T
	if p.Attempts < 1 || p.Base <= 0 || p.Max < p.Base {
		return zero, fmt.Errorf("retry: need Attempts >= 1 and 0 < Base <= Max, got %d, %v and %v", p.Attempts, p.Base, p.Max)
	}

	if err := ctx.Err(); err != nil {
		return zero, err
	}
	value, err := fn(ctx)
	if err == nil || p.Attempts == 1 || errors.Is(err, ErrPermanent) {
		return value, err
	}

	wait := p.Base
	if after := (*AfterError)(nil); errors.As(err, &after) {
		wait = after.Delay
	} else if p.Jitter != nil {
		wait = p.Jitter(wait)
	}
	pause, cancel := context.WithTimeout(ctx, wait)
	<-pause.Done()
	cancel()

	p.Attempts--
	p.Base = time.Duration(min(2*uint64(p.Base), uint64(p.Max)))
	return Do(ctx, p, fn)
}
