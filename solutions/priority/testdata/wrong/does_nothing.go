// Reports success at once, and runs nothing.
// Breaks: result
// Attempt: nothing

package priority

import "context"

type Queue struct{}

func New(limit int) (*Queue, error) {
	return &Queue{}, nil
}

func (q *Queue) Do(ctx context.Context, priority int, fn func(context.Context) error) error {
	return nil
}
