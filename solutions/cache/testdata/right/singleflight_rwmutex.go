// x/sync/singleflight behind a map under an RWMutex. A value is still fresh at exactly ttl, a
// cancelled context gets a hit, and loads see no context values.
// Choose: Use singleflight in everyday code, above all when keys are strings already and most calls are hits.

package cache

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"
)

type Load[K comparable, V any] func(ctx context.Context, key K) (V, error)

type item[V any] struct {
	value  V
	loaded time.Time
}

type Cache[K comparable, V any] struct {
	load Load[K, V]
	ttl  time.Duration

	flights singleflight.Group
	mu      sync.RWMutex
	items   map[K]item[V]
	names   map[K]string
}

func New[K comparable, V any](load Load[K, V], ttl time.Duration) (*Cache[K, V], error) {
	if load == nil || ttl <= 0 {
		return nil, errors.New("need a load and a positive ttl")
	}
	return &Cache[K, V]{load: load, ttl: ttl, items: map[K]item[V]{}, names: map[K]string{}}, nil
}

func (c *Cache[K, V]) Get(ctx context.Context, key K) (V, error) {
	var zero V
	if value, ok := c.fresh(key); ok {
		return value, nil
	}
	if err := ctx.Err(); err != nil {
		return zero, err
	}
	flight := c.flights.DoChan(c.name(key), func() (any, error) {
		// Another flight may have landed since the miss.
		if value, ok := c.fresh(key); ok {
			return value, nil
		}
		value, err := c.call(context.Background(), key)
		if err == nil {
			c.store(key, value)
		}
		return value, err
	})
	select {
	case r := <-flight:
		value, _ := r.Val.(V)
		return value, r.Err
	case <-ctx.Done():
		return zero, ctx.Err()
	}
}

func (c *Cache[K, V]) fresh(key K) (V, bool) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	it, ok := c.items[key]
	return it.value, ok && time.Since(it.loaded) <= c.ttl
}

func (c *Cache[K, V]) store(key K, value V) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.items[key] = item[V]{value: value, loaded: time.Now()}
}

// name numbers the keys, because different keys can print alike.
func (c *Cache[K, V]) name(key K) string {
	c.mu.Lock()
	defer c.mu.Unlock()
	name, ok := c.names[key]
	if !ok {
		name = strconv.Itoa(len(c.names))
		c.names[key] = name
	}
	return name
}

func (c *Cache[K, V]) call(ctx context.Context, key K) (value V, err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("load panicked: %v", r)
		}
	}()
	return c.load(ctx, key)
}
