// Every call joins a line, and whoever holds the mutex completes all the calls that can be completed.
//
// Choose: Use this when many callers wait, and they should be served in order and woken only once.
package buffer

import (
	"context"
	"errors"
	"slices"
	"sync"
)

// ErrClosed reports that the buffer has been closed.
var ErrClosed = errors.New("closed")

type waiter[T any] struct {
	value T
	done  chan error
}

// Buffer is a bounded first-in, first-out queue.
type Buffer[T any] struct {
	capacity int

	mu      sync.Mutex
	items   []T
	putters []*waiter[T]
	takers  []*waiter[T]
	closed  bool
}

// New returns an empty buffer with room for capacity values.
func New[T any](capacity int) (*Buffer[T], error) {
	if capacity < 1 {
		return nil, errors.New("buffer: capacity must be at least 1")
	}
	return &Buffer[T]{capacity: capacity}, nil
}

// Put adds v, waiting for room.
func (b *Buffer[T]) Put(ctx context.Context, v T) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	w := &waiter[T]{value: v, done: make(chan error, 1)}
	return b.await(ctx, &b.putters, w)
}

// Take removes the oldest value, waiting for one.
func (b *Buffer[T]) Take(ctx context.Context) (T, error) {
	var zero T
	if err := ctx.Err(); err != nil {
		return zero, err
	}
	w := &waiter[T]{done: make(chan error, 1)}
	if err := b.await(ctx, &b.takers, w); err != nil {
		return zero, err
	}
	return w.value, nil
}

// Close refuses further values. Those inside can still be taken.
func (b *Buffer[T]) Close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.closed = true
	b.serve()
}

func (b *Buffer[T]) await(ctx context.Context, line *[]*waiter[T], w *waiter[T]) error {
	b.mu.Lock()
	*line = append(*line, w)
	b.serve()
	b.mu.Unlock()
	select {
	case err := <-w.done:
		return err
	case <-ctx.Done():
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	i := slices.Index(*line, w)
	if i < 0 {
		return <-w.done // Already served.
	}
	*line = slices.Delete(*line, i, i+1)
	return ctx.Err()
}

// serve completes every call that can be completed.
func (b *Buffer[T]) serve() {
	for {
		switch {
		case len(b.putters) > 0 && b.closed:
			pop(&b.putters).done <- ErrClosed
		case len(b.putters) > 0 && len(b.items) < b.capacity:
			w := pop(&b.putters)
			b.items = append(b.items, w.value)
			w.done <- nil
		case len(b.takers) > 0 && len(b.items) > 0:
			w := pop(&b.takers)
			w.value = pop(&b.items)
			w.done <- nil
		case len(b.takers) > 0 && b.closed:
			pop(&b.takers).done <- ErrClosed
		default:
			return
		}
	}
}

func pop[E any](s *[]E) E {
	first := (*s)[0]
	clear((*s)[:1])
	*s = (*s)[1:]
	return first
}
