// A capacity of 0 makes an unbuffered channel.
// Breaks: bad-args
package buffer

import (
	"context"
	"errors"
	"fmt"
	"sync"
)

var ErrClosed = errors.New("closed")

type Buffer[T any] struct {
	items   chan T
	closing chan struct{}
	senders sync.RWMutex
	once    sync.Once
}

func New[T any](capacity int) (*Buffer[T], error) {
	if capacity < 0 {
		return nil, fmt.Errorf("buffer: capacity is %d, must be at least 1", capacity)
	}
	return &Buffer[T]{items: make(chan T, capacity), closing: make(chan struct{})}, nil
}

func (b *Buffer[T]) Put(ctx context.Context, v T) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	b.senders.RLock()
	defer b.senders.RUnlock()
	select {
	case <-b.closing:
		return ErrClosed
	default:
	}
	select {
	case b.items <- v:
		return nil
	case <-b.closing:
		return ErrClosed
	case <-ctx.Done():
		return ctx.Err()
	}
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
		return v, nil
	case <-ctx.Done():
		return zero, ctx.Err()
	}
}

func (b *Buffer[T]) Close() {
	b.once.Do(func() {
		close(b.closing)
		b.senders.Lock()
		defer b.senders.Unlock()
		close(b.items)
	})
}
