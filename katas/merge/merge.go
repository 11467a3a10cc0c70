// Package merge joins many channels into one. README.md has the rules.
package merge

import "context"

// Merge returns a channel that gives the values of all of ins, as they come.
// It is closed once every input is closed and passed on, or when ctx ends.
func Merge[T any](ctx context.Context, ins ...<-chan T) <-chan T {
	panic("not implemented")
}
