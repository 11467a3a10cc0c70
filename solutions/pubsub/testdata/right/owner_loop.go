// One goroutine owns the subscribers and takes requests on unbuffered channels. It finishes each request before the
// next, though perhaps after the call has returned.
package pubsub

import (
	"context"
	"errors"
)

// ErrClosed reports that the hub has been closed.
var ErrClosed = errors.New("closed")

// Hub passes each published value to its subscribers.
type Hub[T any] struct {
	buffer int
	join   chan chan T
	leave  chan chan T
	values chan T
	quit   chan struct{}
	done   chan struct{}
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
		values: make(chan T),
		quit:   make(chan struct{}),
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
		case v := <-h.values:
			for ch := range subs {
				select {
				case ch <- v:
				default:
				}
			}
		case <-h.quit:
			for ch := range subs {
				close(ch)
			}
			return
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
	select {
	case h.values <- v:
		return nil
	case <-h.done:
		return ErrClosed
	}
}

// Close ends every subscription.
func (h *Hub[T]) Close() {
	select {
	case h.quit <- struct{}{}:
	case <-h.done:
	}
}
