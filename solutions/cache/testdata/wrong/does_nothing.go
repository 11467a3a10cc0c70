// Gives a zero value at once, and loads nothing.
// Breaks: single-flight
// Attempt: nothing

package cache

import (
	"context"
	"time"
)

type Load[K comparable, V any] func(ctx context.Context, key K) (V, error)

type Cache[K comparable, V any] struct{}

func New[K comparable, V any](load Load[K, V], ttl time.Duration) (*Cache[K, V], error) {
	return &Cache[K, V]{}, nil
}

func (c *Cache[K, V]) Get(ctx context.Context, key K) (V, error) {
	var zero V
	return zero, nil
}
