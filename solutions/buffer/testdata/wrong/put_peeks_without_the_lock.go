// Put reads the closed flag before it locks, as a short cut.
// Breaks: no-races
package buffer

import (
	"context"
	"errors"
	"fmt"
	"sync"
)

var ErrClosed = errors.New("closed")

type Buffer[T any] struct {
	capacity int

	mu                sync.Mutex
	notFull, notEmpty sync.Cond
	items             []T
	closed            bool
}

func New[T any](capacity int) (*Buffer[T], error) {
	if capacity < 1 {
		return nil, fmt.Errorf("buffer: capacity is %d, must be at least 1", capacity)
	}
	b := &Buffer[T]{capacity: capacity}
	b.notFull.L, b.notEmpty.L = &b.mu, &b.mu
	return b, nil
}

func (b *Buffer[T]) Put(ctx context.Context, v T) error {
	if b.closed {
		return ErrClosed
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	for len(b.items) == b.capacity && !b.closed && ctx.Err() == nil {
		wait(ctx, &b.notFull)
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if b.closed {
		return ErrClosed
	}
	b.items = append(b.items, v)
	b.notEmpty.Broadcast()
	return nil
}

func (b *Buffer[T]) Take(ctx context.Context) (T, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for len(b.items) == 0 && !b.closed && ctx.Err() == nil {
		wait(ctx, &b.notEmpty)
	}
	var v T
	if err := ctx.Err(); err != nil {
		return v, err
	}
	if len(b.items) == 0 {
		return v, ErrClosed
	}
	v, b.items[0] = b.items[0], v
	b.items = b.items[1:]
	b.notFull.Broadcast()
	return v, nil
}

func (b *Buffer[T]) Close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.closed = true
	b.notFull.Broadcast()
	b.notEmpty.Broadcast()
}

func wait(ctx context.Context, cond *sync.Cond) {
	stop := context.AfterFunc(ctx, func() {
		cond.L.Lock()
		defer cond.L.Unlock()
		cond.Broadcast()
	})
	defer stop()
	cond.Wait()
}
