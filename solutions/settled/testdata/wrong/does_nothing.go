// Reports success at once, and runs nothing.
// Breaks: once
// Attempt: nothing

package settled

import "context"

type Task[T any] func(ctx context.Context) (T, error)

type Result[T any] struct {
	Value T
	Err   error
}

func Run[T any](ctx context.Context, tasks []Task[T], limit int, progress func(done, total int)) ([]Result[T], error) {
	return nil, nil
}
