// Gives a zero value at once, and fetches nothing.
// Breaks: routing
// Attempt: nothing

package batcher

import (
	"context"
	"errors"
	"time"
)

var ErrNotFound = errors.New("not found")

type Fetch[K comparable, V any] func(ctx context.Context, keys []K) (map[K]V, error)

type Batcher[K comparable, V any] struct{}

func New[K comparable, V any](fetch Fetch[K, V], maxSize int, maxWait time.Duration) (*Batcher[K, V], error) {
	return &Batcher[K, V]{}, nil
}

func (b *Batcher[K, V]) Load(ctx context.Context, key K) (V, error) {
	var zero V
	return zero, nil
}
