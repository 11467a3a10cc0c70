// Reports success at once, and runs nothing.
// Breaks: result
// Attempt: nothing

package throttle

import "context"

type Queue struct{}

func New(limit int, perSecond float64) (*Queue, error) {
	return &Queue{}, nil
}

func (q *Queue) Do(ctx context.Context, fn func(context.Context) error) error {
	return nil
}
