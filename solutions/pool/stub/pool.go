// Package pool runs tasks with a concurrency limit. README.md has the rules.
package pool

import "context"

// A Task is one piece of work. It should give up when ctx is cancelled.
type Task[T any] func(ctx context.Context) (T, error)

// Run runs tasks, at most limit at a time, and returns their values in the order of tasks.
// The first error cancels the running tasks; Run waits for them and then returns that error.
func Run[T any](ctx context.Context, tasks []Task[T], limit int) ([]T, error) {
	panic("not implemented")
}
