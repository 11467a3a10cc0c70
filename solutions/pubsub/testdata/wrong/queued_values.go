// Breaks: deliver
// A value can wait in the queue while a later subscriber joins.
package pubsub

import (
	"context"
	"errors"
)

var ErrClosed = errors.New("closed")

type Hub[T any] struct {
	buffer      int
	join, leave chan chan T
	values      chan T
	quit, done  chan struct{}
}

func New[T any](buffer int) (*Hub[T], error) {
	if buffer < 1 {
		return nil, errors.New("pubsub: buffer must be at least 1")
	}
	h := &Hub[T]{
		buffer: buffer,
		join:   make(chan chan T),
		leave:  make(chan chan T),
		values: make(chan T, buffer),
		quit:   make(chan struct{}),
		done:   make(chan struct{}),
	}
	go h.run()
	return h, nil
}

func (h *Hub[T]) run() {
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

func tell[M any](requests chan<- M, message M, done <-chan struct{}) error {
	select {
	case requests <- message:
		return nil
	case <-done:
		return ErrClosed
	}
}

func (h *Hub[T]) Subscribe(ctx context.Context) (<-chan T, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	ch := make(chan T, h.buffer)
	if err := tell(h.join, ch, h.done); err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() { _ = tell(h.leave, ch, h.done) })
	return ch, nil
}

func (h *Hub[T]) Publish(v T) error {
	return tell(h.values, v, h.done)
}

func (h *Hub[T]) Close() {
	_ = tell(h.quit, struct{}{}, h.done)
}
