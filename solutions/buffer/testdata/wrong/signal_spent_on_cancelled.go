// Breaks: keeps-busy
// Each Put signals one Take, which may leave on a cancellation without passing the signal on. With two waiting
// Takes, Put a value and cancel the first in one instant: the second can sleep beside the value.
package buffer

import (
	"context"
	"errors"
	"slices"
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
	putters []chan struct{}
	takers  []chan struct{}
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
			wake(&b.takers, 1)
			return nil
		}
		b.wait(ctx, &b.putters)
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
			b.items = b.items[1:]
			wake(&b.putters, 1)
			return v, nil
		}
		if b.closed {
			return zero, ErrClosed
		}
		b.wait(ctx, &b.takers)
	}
}

// Close refuses further values. Those inside can still be taken.
func (b *Buffer[T]) Close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.closed = true
	wake(&b.putters, len(b.putters))
	wake(&b.takers, len(b.takers))
}

func wake(line *[]chan struct{}, n int) {
	for range min(n, len(*line)) {
		close((*line)[0])
		*line = (*line)[1:]
	}
}

func (b *Buffer[T]) wait(ctx context.Context, line *[]chan struct{}) {
	ready := make(chan struct{})
	*line = append(*line, ready)
	b.mu.Unlock()
	select {
	case <-ready:
	case <-ctx.Done():
	}
	b.mu.Lock()
	if i := slices.Index(*line, ready); i >= 0 {
		*line = slices.Delete(*line, i, i+1)
	}
}
