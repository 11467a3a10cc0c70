// Breaks: deliver
// Attempt: nothing
// It keeps no subscribers, and sends nothing.
package pubsub

import (
	"context"
	"errors"
)

var ErrClosed = errors.New("closed")

type Hub[T any] struct{}

func New[T any](buffer int) (*Hub[T], error) { return &Hub[T]{}, nil }

func (h *Hub[T]) Subscribe(ctx context.Context) (<-chan T, error) { return nil, nil }

func (h *Hub[T]) Publish(v T) error { return nil }

func (h *Hub[T]) Close() {}
