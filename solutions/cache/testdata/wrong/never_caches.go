// Calls load for every Get, and neither shares nor keeps a value.
// Breaks: hit
// Attempt: dodge

package cache

import (
	"context"
	"errors"
	"time"
)

type Load[K comparable, V any] func(ctx context.Context, key K) (V, error)

type Cache[K comparable, V any] struct {
	load Load[K, V]
}

func New[K comparable, V any](load Load[K, V], ttl time.Duration) (*Cache[K, V], error) {
	if load == nil || ttl <= 0 {
		return nil, errors.New("need a load and a positive ttl")
	}
	return &Cache[K, V]{load: load}, nil
}

func (c *Cache[K, V]) Get(ctx context.Context, key K) (V, error) {
	if err := ctx.Err(); err != nil {
		var zero V
		return zero, err
	}
	return c.load(ctx, key)
}
