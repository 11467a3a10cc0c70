// Breaks: close
// A second Close can return before the first has set the flag.
package pubsub

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
)

var ErrClosed = errors.New("closed")

type Hub[T any] struct {
	buffer  int
	mu      sync.Mutex
	subs    map[chan T]bool
	closed  bool
	closing atomic.Bool
}

func New[T any](buffer int) (*Hub[T], error) {
	if buffer < 1 {
		return nil, errors.New("pubsub: buffer must be at least 1")
	}
	return &Hub[T]{buffer: buffer, subs: map[chan T]bool{}}, nil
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
	h.subs[ch] = true
	context.AfterFunc(ctx, func() { h.unsubscribe(ch) })
	return ch, nil
}

func (h *Hub[T]) unsubscribe(ch chan T) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.subs[ch] {
		delete(h.subs, ch)
		close(ch)
	}
}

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

func (h *Hub[T]) Close() {
	if h.closing.Swap(true) {
		return
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.closed = true
	for ch := range h.subs {
		close(ch)
	}
	clear(h.subs)
}
