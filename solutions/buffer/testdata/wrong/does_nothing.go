// Every method returns at once, and nothing is stored.
// Breaks: once
// Attempt: nothing
package buffer

import (
	"context"
	"errors"
)

var ErrClosed = errors.New("closed")

type Buffer[T any] struct{}

func New[T any](capacity int) (*Buffer[T], error) { return &Buffer[T]{}, nil }

func (b *Buffer[T]) Put(ctx context.Context, v T) error { return nil }

func (b *Buffer[T]) Take(ctx context.Context) (v T, err error) { return v, nil }

func (b *Buffer[T]) Close() {}
