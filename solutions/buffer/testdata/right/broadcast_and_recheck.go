// A slice under a mutex. Every change closes a channel that wakes all the waiters, and each looks again.
//
// Choose: Use this when waiters are few and you want the design that is easiest to prove right.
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
	capacity int

	mu      sync.Mutex
	items   []T
	closed  bool
	changed chan struct{}
}

// New returns an empty buffer with room for capacity values.
func New[T any](capacity int) (*Buffer[T], error) {
	if capacity < 1 {
		return nil, errors.New("buffer: capacity must be at least 1")
	}
	return &Buffer[T]{capacity: capacity, changed: make(chan struct{})}, nil
}

// Put adds v, waiting for room.
func (b *Buffer[T]) Put(ctx context.Context, v T) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	for {
		if err := ctx.Err(); err != nil {
			return err
		}
		if b.closed {
			return ErrClosed
		}
		if len(b.items) < b.capacity {
			b.items = append(b.items, v)
			b.broadcast()
			return nil
		}
		b.wait(ctx)
	}
}

// Take removes the oldest value, waiting for one.
func (b *Buffer[T]) Take(ctx context.Context) (T, error) {
	var zero T
	b.mu.Lock()
	defer b.mu.Unlock()
	for {
		if err := ctx.Err(); err != nil {
			return zero, err
		}
		if len(b.items) > 0 {
			v := b.items[0]
			b.items[0] = zero
			b.items = b.items[1:]
			b.broadcast()
			return v, nil
		}
		if b.closed {
			return zero, ErrClosed
		}
		b.wait(ctx)
	}
}

// Close refuses further values. Those inside can still be taken.
func (b *Buffer[T]) Close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.closed = true
	b.broadcast()
}

func (b *Buffer[T]) broadcast() {
	close(b.changed)
	b.changed = make(chan struct{})
}

// wait gives up the lock until something changes or ctx ends.
func (b *Buffer[T]) wait(ctx context.Context) {
	changed := b.changed
	b.mu.Unlock()
	defer b.mu.Lock()
	select {
	case <-changed:
	case <-ctx.Done():
	}
}
