// Breaks: slow
// Publishers share a read lock, check for room and then send. With buffer 1 and a subscriber that does not read, two
// overlapping Publishes can both see room, and one blocks.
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
	done   chan struct{}

	mu     sync.RWMutex
	subs   map[chan T]bool
	closed bool
}

// New returns a hub whose subscribers each have room for buffer unread values.
func New[T any](buffer int) (*Hub[T], error) {
	if buffer < 1 {
		return nil, errors.New("pubsub: buffer must be at least 1")
	}
	return &Hub[T]{buffer: buffer, done: make(chan struct{}), subs: map[chan T]bool{}}, nil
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
	h.subs[ch] = true
	go func() {
		select {
		case <-ctx.Done():
		case <-h.done:
		}
		h.mu.Lock()
		defer h.mu.Unlock()
		delete(h.subs, ch)
		close(ch)
	}()
	return ch, nil
}

// Publish offers v to every subscriber.
func (h *Hub[T]) Publish(v T) error {
	h.mu.RLock()
	defer h.mu.RUnlock()
	if h.closed {
		return ErrClosed
	}
	for ch := range h.subs {
		if len(ch) < cap(ch) {
			ch <- v
		}
	}
	return nil
}

// Close ends every subscription.
func (h *Hub[T]) Close() {
	h.mu.Lock()
	defer h.mu.Unlock()
	if !h.closed {
		h.closed = true
		close(h.done)
	}
}
