// Package cache is a read-through cache in which concurrent misses share one load.
package cache

import (
	"context"
	"time"
)

// A Load produces the value for a key that is not in the cache.
type Load[K comparable, V any] func(ctx context.Context, key K) (V, error)

// A Cache keeps loaded values for a fixed time. It is safe for concurrent use.
type Cache[K comparable, V any] struct{}

// New returns a Cache that keeps each value for ttl after its load returned.
// It returns an error if load is nil or ttl is not positive.
func New[K comparable, V any](load Load[K, V], ttl time.Duration) (*Cache[K, V], error) {
	panic("not implemented")
}

// Get returns the value for key, from the cache or from a load shared with other callers.
// If ctx is cancelled first, the error matches ctx.Err().
func (c *Cache[K, V]) Get(ctx context.Context, key K) (V, error) {
	panic("not implemented")
}
