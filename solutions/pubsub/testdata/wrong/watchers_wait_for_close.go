// Breaks: no-leaks
// Each subscription leaves a goroutine until the hub closes.
package pubsub

import (
	"context"
	"errors"
	"slices"
	"sync"
)

var ErrClosed = errors.New("closed")

type Hub[T any] struct {
	buffer int
	done   chan struct{}
	mu     sync.Mutex
	subs   []chan T
	closed bool
}

func New[T any](buffer int) (*Hub[T], error) {
	if buffer < 1 {
		return nil, errors.New("pubsub: buffer must be at least 1")
	}
	return &Hub[T]{buffer: buffer, done: make(chan struct{})}, nil
}

func (h *Hub[T]) Subscribe(ctx context.Context) (<-chan T, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.closed {
		return nil, ErrClosed
	}
	ch := make(chan T, h.buffer)
	h.subs = append(h.subs, ch)
	ctx, stop := context.WithCancel(ctx)
	go func() {
		<-h.done
		stop()
	}()
	go h.watch(ctx, ch)
	return ch, nil
}

func (h *Hub[T]) watch(ctx context.Context, ch chan T) {
	select {
	case <-ctx.Done():
	case <-h.done:
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.subs = slices.DeleteFunc(h.subs, func(other chan T) bool { return other == ch })
	close(ch)
}

func (h *Hub[T]) Publish(v T) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.closed {
		return ErrClosed
	}
	for _, ch := range h.subs {
		select {
		case ch <- v:
		default:
		}
	}
	return nil
}

func (h *Hub[T]) Close() {
	h.mu.Lock()
	defer h.mu.Unlock()
	if !h.closed {
		h.closed = true
		close(h.done)
	}
}
