// The shared load runs under the first caller's context, so cancelling that caller fails all
// the others.
// Breaks: cancel
package cache

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"
)

type Load[K comparable, V any] func(ctx context.Context, key K) (V, error)

type Cache[K comparable, V any] struct {
	load Load[K, V]
	ttl  time.Duration

	mu      sync.Mutex
	entries map[K]*entry[V]
}

type entry[V any] struct {
	done  chan struct{}
	value V
	err   error
}

func New[K comparable, V any](load Load[K, V], ttl time.Duration) (*Cache[K, V], error) {
	switch {
	case load == nil:
		return nil, errors.New("cache: load is nil")
	case ttl <= 0:
		return nil, fmt.Errorf("cache: ttl is %v, must be positive", ttl)
	}
	return &Cache[K, V]{load: load, ttl: ttl, entries: map[K]*entry[V]{}}, nil
}

func (c *Cache[K, V]) Get(ctx context.Context, key K) (V, error) {
	var zero V
	if err := ctx.Err(); err != nil {
		return zero, err
	}
	e := c.lookup(ctx, key)
	select {
	case <-e.done:
		return e.value, e.err
	case <-ctx.Done():
		return zero, ctx.Err()
	}
}

func (c *Cache[K, V]) lookup(ctx context.Context, key K) *entry[V] {
	c.mu.Lock()
	defer c.mu.Unlock()
	e := c.entries[key]
	if e == nil {
		e = &entry[V]{done: make(chan struct{})}
		c.entries[key] = e
		go c.fill(ctx, key, e)
	}
	return e
}

func (c *Cache[K, V]) fill(ctx context.Context, key K, e *entry[V]) {
	e.value, e.err = c.call(ctx, key)
	if e.err != nil {
		c.remove(key)
	} else {
		time.AfterFunc(c.ttl, func() { c.remove(key) })
	}
	close(e.done)
}

func (c *Cache[K, V]) call(ctx context.Context, key K) (value V, err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("cache: load panicked: %v", r)
		}
	}()
	return c.load(ctx, key)
}

func (c *Cache[K, V]) remove(key K) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.entries, key)
}
