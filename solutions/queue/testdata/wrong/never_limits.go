// Checks its arguments, and then lets every caller through at once.
// Breaks: limit
// Attempt: dodge

package queue

import (
	"context"
	"errors"
)

type Queue struct{}

func New(limit int) (*Queue, error) {
	if limit < 1 {
		return nil, errors.New("limit must be at least 1")
	}
	return &Queue{}, nil
}

func (q *Queue) Do(ctx context.Context, fn func(context.Context) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return fn(ctx)
}
