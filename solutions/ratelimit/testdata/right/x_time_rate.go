// A rate.Limiter with a burst of one. It fails early when a deadline cannot be met, and
// reuses a cancelled turn only if it was the last.
// Choose: Use x/time/rate in everyday code, unless you are asked to build the limiter yourself.

package ratelimit

import (
	"context"
	"errors"
	"math"

	"golang.org/x/time/rate"
)

type Limiter struct{ inner *rate.Limiter }

func New(perSecond float64) (*Limiter, error) {
	if !(perSecond > 0) || math.IsInf(perSecond, 1) {
		return nil, errors.New("the rate must be finite and above zero")
	}
	return &Limiter{rate.NewLimiter(rate.Limit(perSecond), 1)}, nil
}

func (l *Limiter) Wait(ctx context.Context) error {
	return l.inner.Wait(ctx)
}
