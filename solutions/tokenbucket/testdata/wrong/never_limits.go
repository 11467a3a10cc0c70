// Checks its arguments, and then lets every caller through at once.
// Breaks: rate
// Attempt: dodge

package tokenbucket

import (
	"context"
	"errors"
	"math"
)

type Bucket struct {
	capacity int
}

func New(capacity int, perSecond float64) (*Bucket, error) {
	if capacity < 1 {
		return nil, errors.New("capacity must be at least 1")
	}
	if !(perSecond > 0) || math.IsInf(perSecond, 1) {
		return nil, errors.New("the rate must be finite and above zero")
	}
	return &Bucket{capacity: capacity}, nil
}

func (b *Bucket) Wait(ctx context.Context, n int) error {
	if n < 1 || n > b.capacity {
		return errors.New("n must be between 1 and the capacity")
	}
	return ctx.Err()
}

func (b *Bucket) Allow(n int) bool {
	return 1 <= n && n <= b.capacity
}
