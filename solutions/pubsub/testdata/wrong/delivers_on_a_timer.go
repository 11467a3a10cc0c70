// Breaks: deliver
// Each value waits a millisecond before it is sent.
package pubsub

import (
	"context"
	"errors"
	"maps"
	"sync"
	"time"
)

var ErrClosed = errors.New("closed")

type Hub[T any] struct {
	buffer int
	mu     sync.Mutex
	subs   map[chan T]bool
	closed bool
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
	subs := maps.Clone(h.subs)
	time.AfterFunc(time.Millisecond, func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		for ch := range subs {
			if h.subs[ch] {
				select {
				case ch <- v:
				default:
				}
			}
		}
	})
	return nil
}

func (h *Hub[T]) Close() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.closed = true
	for ch := range h.subs {
		close(ch)
	}
	clear(h.subs)
}
