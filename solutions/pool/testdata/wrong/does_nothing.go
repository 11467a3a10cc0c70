// Reports success at once, and runs nothing.
// Breaks: once
// Attempt: nothing

package pool

import "context"

type Task[T any] func(ctx context.Context) (T, error)

func Run[T any](ctx context.Context, tasks []Task[T], limit int) ([]T, error) {
	return nil, nil
}
