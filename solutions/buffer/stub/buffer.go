// Package buffer passes values from producers to consumers through a bounded queue that anyone may close.
package buffer

import (
	"context"
	"errors"
)

// ErrClosed is what Put returns once the buffer is closed, and Take once it is also empty.
var ErrClosed = errors.New("closed")

// A Buffer is a first-in, first-out queue of limited capacity. It is safe for concurrent use.
type Buffer[T any] struct{}

// New returns an empty Buffer with room for capacity values.
// It returns an error if capacity is below 1.
func New[T any](capacity int) (*Buffer[T], error) {
	panic("not implemented")
}

// Put adds v, and waits while the buffer is full. If it returns an error, v was not added.
func (b *Buffer[T]) Put(ctx context.Context, v T) error {
	panic("not implemented")
}

// Take removes the oldest value, and waits while there is none. After Close it gives what is left, then ErrClosed.
func (b *Buffer[T]) Take(ctx context.Context) (T, error) {
	panic("not implemented")
}

// Close refuses further values, and wakes every waiting caller. It may be called any number of times.
func (b *Buffer[T]) Close() {
	panic("not implemented")
}
