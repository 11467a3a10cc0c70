// Package settled runs every task and keeps each outcome. README.md has the rules.
package settled

import "context"

// A Task is one piece of work. It should give up when ctx is cancelled.
type Task[T any] func(ctx context.Context) (T, error)

// A Result is the outcome of one task.
type Result[T any] struct {
	Value T
	Err   error
}

// Run runs tasks, at most limit at a time, and returns their outcomes in the order of tasks.
// Unless progress is nil, it is called as each task ends, one call at a time.
// Run itself fails only if limit is below 1.
func Run[T any](ctx context.Context, tasks []Task[T], limit int, progress func(done, total int)) ([]Result[T], error) {
	panic("not implemented")
}
