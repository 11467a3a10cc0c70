// Breaks: close
// Put checks for Close and then selects. If Close and a Take that gets ErrClosed both come in between, the value can
// still go in, and a later Take gets it.
package buffer

import (
	"context"
	"errors"
	"sync"
)

// ErrClosed reports that the buffer has been closed.
var ErrClosed = errors.New("closed")

// Buffer is a bounded first-in, first-out queue.
type Buffer[T any] struct {
	values  chan T
	closing chan struct{}
	once    sync.Once
}

// New returns an empty buffer with room for capacity values.
func New[T any](capacity int) (*Buffer[T], error) {
	if capacity < 1 {
		return nil, errors.New("buffer: capacity must be at least 1")
	}
	return &Buffer[T]{values: make(chan T, capacity), closing: make(chan struct{})}, nil
}

// Put adds v, waiting for room.
func (b *Buffer[T]) Put(ctx context.Context, v T) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case <-b.closing:
		return ErrClosed
	default:
	}
	select {
	case b.values <- v:
		return nil
	case <-b.closing:
		return ErrClosed
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Take removes the oldest value, waiting for one.
func (b *Buffer[T]) Take(ctx context.Context) (T, error) {
	var zero T
	if err := ctx.Err(); err != nil {
		return zero, err
	}
	select {
	case v := <-b.values:
		return v, nil
	case <-ctx.Done():
		return zero, ctx.Err()
	case <-b.closing:
	}
	select {
	case v := <-b.values:
		return v, nil
	default:
		return zero, ErrClosed
	}
}

// Close refuses further values. Those inside can still be taken.
func (b *Buffer[T]) Close() {
	b.once.Do(func() { close(b.closing) })
}
