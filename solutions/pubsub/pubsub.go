// Package pubsub sends each published value to every subscriber.
package pubsub

import (
	"context"
	"errors"
	"fmt"
	"sync"
)

// ErrClosed is the error of Publish and Subscribe on a hub that has been closed.
var ErrClosed = errors.New("closed")

// A Hub passes values from publishers to subscribers. Any number of goroutines may use it at once.
type Hub[T any] struct {
	buffer int

	// Every send and every close holds mu, and a channel is in subs only while it is open.
	mu     sync.Mutex
	subs   map[chan T]func() bool // each with the function that stops watching its context
	closed bool
}

// New returns a hub in which each subscriber has room for buffer unread values.
func New[T any](buffer int) (*Hub[T], error) {
	if buffer < 1 {
		return nil, fmt.Errorf("pubsub: buffer is %d, must be at least 1", buffer)
	}
	return &Hub[T]{buffer: buffer, subs: map[chan T]func() bool{}}, nil
}

// Subscribe returns a channel of the values published from now on. It is closed when ctx ends or the hub closes.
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
	// AfterFunc needs no goroutine until ctx ends, so a context that never does leaks nothing.
	h.subs[ch] = context.AfterFunc(ctx, func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.remove(ch)
	})
	return ch, nil
}

// Publish gives v to every subscriber that has room for it. It never waits for one.
func (h *Hub[T]) Publish(v T) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.closed {
		return ErrClosed
	}
	for ch := range h.subs {
		select {
		case ch <- v:
		default: // it is full, and misses this one
		}
	}
	return nil
}

// Close ends every subscription. It may be called more than once.
func (h *Hub[T]) Close() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.closed = true
	for ch := range h.subs {
		h.remove(ch)
	}
}

// remove needs mu. A cancellation and Close may both come to one channel, and only the first finds it.
func (h *Hub[T]) remove(ch chan T) {
	if stop, ok := h.subs[ch]; ok {
		stop()
		delete(h.subs, ch)
		close(ch)
	}
}
