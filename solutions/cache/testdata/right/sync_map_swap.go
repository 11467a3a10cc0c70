// No lock of its own: entries are claimed and replaced in a sync.Map by compare-and-swap.
// Misses: panic
// Choose: Use a sync.Map when many cores read a stable set of keys, and one lock would be contended.

package cache

import (
	"context"
	"errors"
	"sync"
	"time"
)

type Load[K comparable, V any] func(ctx context.Context, key K) (V, error)

type entry[V any] struct {
	done    chan struct{}
	value   V
	err     error
	expires time.Time
}

func (e *entry[V]) spent() bool {
	select {
	case <-e.done:
		return e.err != nil || !time.Now().Before(e.expires)
	default:
		return false
	}
}

type Cache[K comparable, V any] struct {
	load Load[K, V]
	ttl  time.Duration

	entries sync.Map // of K to *entry[V]
}

func New[K comparable, V any](load Load[K, V], ttl time.Duration) (*Cache[K, V], error) {
	if load == nil || ttl <= 0 {
		return nil, errors.New("need a load and a positive ttl")
	}
	return &Cache[K, V]{load: load, ttl: ttl}, nil
}

func (c *Cache[K, V]) Get(ctx context.Context, key K) (V, error) {
	var zero V
	if err := ctx.Err(); err != nil {
		return zero, err
	}
	e := c.claim(key)
	select {
	case <-e.done:
		return e.value, e.err
	case <-ctx.Done():
		return zero, ctx.Err()
	}
}

func (c *Cache[K, V]) claim(key K) *entry[V] {
	mine := &entry[V]{done: make(chan struct{})}
	for {
		found, taken := c.entries.LoadOrStore(key, mine)
		if e := found.(*entry[V]); taken && !e.spent() {
			return e
		}
		if !taken || c.entries.CompareAndSwap(key, found, mine) {
			go c.fill(key, mine)
			return mine
		}
	}
}

func (c *Cache[K, V]) fill(key K, e *entry[V]) {
	e.value, e.err = c.load(context.Background(), key)
	e.expires = time.Now().Add(c.ttl)
	close(e.done)
}
