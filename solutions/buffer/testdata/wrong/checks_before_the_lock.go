// Put looks for the close before it locks, so it can send on a closed channel.
// Breaks: terminates
package buffer

import (
	"context"
	"errors"
	"fmt"
	"sync"
)

var ErrClosed = errors.New("closed")

type Buffer[T any] struct {
	room  chan struct{}
	items chan T

	mu     sync.Mutex
	closed chan struct{}
}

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

func (b *Buffer[T]) Put(ctx context.Context, v T) error {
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

	if b.isClosed() {
		return ErrClosed
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.items <- v
	return nil
}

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
