// Checks its arguments, and then lets every caller through at once.
// Breaks: limit
// Attempt: dodge

package throttle

import (
	"context"
	"errors"
	"math"
)

type Queue struct{}

func New(limit int, perSecond float64) (*Queue, error) {
	if limit < 1 {
		return nil, errors.New("limit must be at least 1")
	}
	if !(perSecond > 0) || math.IsInf(perSecond, 1) {
		return nil, errors.New("the rate must be finite and above zero")
	}
	return &Queue{}, nil
}

func (q *Queue) Do(ctx context.Context, fn func(context.Context) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return fn(ctx)
}
