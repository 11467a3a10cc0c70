// Package buffer passes values from producers to consumers through a bounded queue that anyone may close.
package buffer

import (
	"context"
	"errors"
	"fmt"
	"sync"
)

// ErrClosed is what Put returns once the buffer is closed, and Take once it is also empty.
var ErrClosed = errors.New("closed")

// A Buffer is a first-in, first-out queue of limited capacity. It is safe for concurrent use.
type Buffer[T any] struct {
	// room has a token for each value in items or on its way there. Put waits for room
	// first, so that its send never blocks, and can be made under mu.
	room  chan struct{}
	items chan T

	mu     sync.Mutex    // keeps Close from coming between Put's look at closed and its send
	closed chan struct{} // closed together with items
}

// New returns an empty Buffer with room for capacity values.
func New[T any](capacity int) (*Buffer[T], error) {
	if capacity < 1 {
		return nil, fmt.Errorf("buffer: capacity is %d, must be at least 1", capacity)
	}
	return &Buffer[T]{
		room:   make(chan struct{}, capacity),
		items:  make(chan T, capacity),
		closed: make(chan struct{}),
	}, nil
}

// Put adds v, and waits while the buffer is full. If it returns an error, v was not added.
func (b *Buffer[T]) Put(ctx context.Context, v T) error {
	// A select would choose at random between room and a context that has already ended.
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case b.room <- struct{}{}:
	case <-b.closed:
		return ErrClosed
	case <-ctx.Done():
		return ctx.Err()
	}

	b.mu.Lock()
	defer b.mu.Unlock()
	if b.isClosed() {
		return ErrClosed // nobody needs the room again
	}
	b.items <- v
	return nil
}

// Take removes the oldest value, and waits while there is none. After Close it gives what is left, then ErrClosed.
func (b *Buffer[T]) Take(ctx context.Context) (T, error) {
	var zero T
	if err := ctx.Err(); err != nil {
		return zero, err
	}
	select {
	case v, ok := <-b.items:
		if !ok {
			return zero, ErrClosed
		}
		<-b.room
		return v, nil
	case <-ctx.Done():
		return zero, ctx.Err()
	}
}

// Close refuses further values, and wakes every waiting caller. It may be called any number of times.
func (b *Buffer[T]) Close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !b.isClosed() {
		close(b.closed)
		close(b.items)
	}
}

func (b *Buffer[T]) isClosed() bool {
	select {
	case <-b.closed:
		return true
	default:
		return false
	}
}
