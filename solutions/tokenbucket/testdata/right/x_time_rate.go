// A plain rate.Limiter with its arguments checked. After a cancellation a newcomer may
// overtake, and a second one can give back too many tokens.
// Misses: many-cancels, stalls
// Choose: Use x/time/rate in everyday code, if a little excess after several cancellations does no harm.

package tokenbucket

import (
	"context"
	"errors"
	"math"
	"time"

	"golang.org/x/time/rate"
)

type Bucket struct {
	capacity int
	inner    *rate.Limiter
}

func New(capacity int, perSecond float64) (*Bucket, error) {
	if capacity < 1 || !(perSecond > 0) || math.IsInf(perSecond, 1) {
		return nil, errors.New("capacity and rate must be finite and above zero")
	}
	return &Bucket{capacity, rate.NewLimiter(rate.Limit(perSecond), capacity)}, nil
}

func (b *Bucket) Wait(ctx context.Context, n int) error {
	if n < 1 || n > b.capacity {
		return errors.New("n must be between 1 and the capacity")
	}
	return b.inner.WaitN(ctx, n)
}

func (b *Bucket) Allow(n int) bool {
	if n < 1 || n > b.capacity {
		return false
	}
	return b.inner.AllowN(time.Now(), n)
}
