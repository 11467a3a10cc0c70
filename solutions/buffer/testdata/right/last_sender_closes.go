// A buffered channel holds the values. Close sends the Puts away, and the last one to leave closes the channel.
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

	mu      sync.Mutex
	putters int
	closed  bool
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
	if !b.enter() {
		return ErrClosed
	}
	defer b.leave()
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
	case v, ok := <-b.values:
		if !ok {
			return zero, ErrClosed
		}
		return v, nil
	case <-ctx.Done():
		return zero, ctx.Err()
	}
}

// Close refuses further values. Those inside can still be taken.
func (b *Buffer[T]) Close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.closed {
		return
	}
	b.closed = true
	close(b.closing)
	if b.putters == 0 {
		close(b.values)
	}
}

func (b *Buffer[T]) enter() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.closed {
		return false
	}
	b.putters++
	return true
}

func (b *Buffer[T]) leave() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.putters--
	if b.closed && b.putters == 0 {
		close(b.values)
	}
}
