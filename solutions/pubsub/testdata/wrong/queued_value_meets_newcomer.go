// Breaks: deliver
// Published values wait in a buffered channel while new subscribers come in on another. Publish and then Subscribe:
// the loop can take the subscriber first and give it the earlier value.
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
	join   chan chan T
	leave  chan chan T
	values chan T
	done   chan struct{}

	mu     sync.Mutex
	closed bool
}

// New returns a hub whose subscribers each have room for buffer unread values.
func New[T any](buffer int) (*Hub[T], error) {
	if buffer < 1 {
		return nil, errors.New("pubsub: buffer must be at least 1")
	}
	h := &Hub[T]{
		buffer: buffer,
		join:   make(chan chan T),
		leave:  make(chan chan T),
		values: make(chan T, 1),
		done:   make(chan struct{}),
	}
	go h.loop()
	return h, nil
}

func (h *Hub[T]) loop() {
	defer close(h.done)
	subs := map[chan T]bool{}
	for {
		select {
		case ch := <-h.join:
			subs[ch] = true
		case ch := <-h.leave:
			delete(subs, ch)
			close(ch)
		case v, ok := <-h.values:
			if !ok {
				for ch := range subs {
					close(ch)
				}
				return
			}
			for ch := range subs {
				select {
				case ch <- v:
				default:
				}
			}
		}
	}
}

// Subscribe returns a channel that gets values until ctx ends or the hub closes.
func (h *Hub[T]) Subscribe(ctx context.Context) (<-chan T, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	ch := make(chan T, h.buffer)
	select {
	case h.join <- ch:
	case <-h.done:
		return nil, ErrClosed
	}
	go func() {
		select {
		case <-ctx.Done():
		case <-h.done:
			return
		}
		select {
		case h.leave <- ch:
		case <-h.done:
		}
	}()
	return ch, nil
}

// Publish offers v to every subscriber.
func (h *Hub[T]) Publish(v T) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.closed {
		return ErrClosed
	}
	h.values <- v
	return nil
}

// Close ends every subscription.
func (h *Hub[T]) Close() {
	h.mu.Lock()
	if !h.closed {
		h.closed = true
		close(h.values)
	}
	h.mu.Unlock()
	<-h.done
}
