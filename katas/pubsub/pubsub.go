// Package pubsub sends each published value to every subscriber. README.md has the rules.
package pubsub

import (
	"context"
	"errors"
)

// ErrClosed is the error of Publish and Subscribe on a hub that has been closed.
var ErrClosed = errors.New("closed")

// A Hub passes values from publishers to subscribers. Any number of goroutines may use it at once.
type Hub[T any] struct{}

// New returns a hub in which each subscriber has room for buffer unread values.
func New[T any](buffer int) (*Hub[T], error) {
	panic("not implemented")
}

// Subscribe returns a channel of the values published from now on. It is closed when ctx ends or the hub closes.
func (h *Hub[T]) Subscribe(ctx context.Context) (<-chan T, error) {
	panic("not implemented")
}

// Publish gives v to every subscriber that has room for it. It never waits for one.
func (h *Hub[T]) Publish(v T) error {
	panic("not implemented")
}

// Close ends every subscription. It may be called more than once.
func (h *Hub[T]) Close() {
	panic("not implemented")
}
