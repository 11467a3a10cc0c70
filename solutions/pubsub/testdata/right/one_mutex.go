// Every send and every close happens under one mutex, and context.AfterFunc ends a subscription.
package pubsub

import (
	"context"
	"errors"
	"sync"
)

// ErrClosed reports that the hub has been closed.
var ErrClosed = errors.New("closed")

// Hub passes each published value to its subscribers.
type Hub[T any] struct {
	buffer int

	mu     sync.Mutex
	subs   map[chan T]func() bool
	closed bool
}

// New returns a hub whose subscribers each have room for buffer unread values.
func New[T any](buffer int) (*Hub[T], error) {
	if buffer < 1 {
		return nil, errors.New("pubsub: buffer must be at least 1")
	}
	return &Hub[T]{buffer: buffer, subs: map[chan T]func() bool{}}, nil
}

// Subscribe returns a channel that gets values until ctx ends or the hub closes.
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
	h.subs[ch] = context.AfterFunc(ctx, func() { h.remove(ch) })
	return ch, nil
}

func (h *Hub[T]) remove(ch chan T) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if _, ok := h.subs[ch]; ok {
		delete(h.subs, ch)
		close(ch)
	}
}

// Publish offers v to every subscriber.
func (h *Hub[T]) Publish(v T) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.closed {
		return ErrClosed
	}
	for ch := range h.subs {
		select {
		case ch <- v:
		default:
		}
	}
	return nil
}

// Close ends every subscription.
func (h *Hub[T]) Close() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.closed = true
	for ch, stop := range h.subs {
		stop()
		close(ch)
	}
	clear(h.subs)
}
