// The commonest mistake: the cache's one lock is held during the load, so every other key
// waits for it.
// Breaks: independent
// Attempt: dodge
package cache

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"
)

type Load[K comparable, V any] func(ctx context.Context, key K) (V, error)

type entry[V any] struct {
	changed  *sync.Cond
	finished bool
	loaded   time.Time
	value    V
	err      error
}

type Cache[K comparable, V any] struct {
	load Load[K, V]
	ttl  time.Duration

	mu      sync.Mutex
	entries map[K]*entry[V]
}

func New[K comparable, V any](load Load[K, V], ttl time.Duration) (*Cache[K, V], error) {
	if load == nil || ttl <= 0 {
		return nil, errors.New("need a load and a positive ttl")
	}
	return &Cache[K, V]{load: load, ttl: ttl, entries: map[K]*entry[V]{}}, nil
}

func (c *Cache[K, V]) Get(ctx context.Context, key K) (V, error) {
	var zero V
	if err := ctx.Err(); err != nil {
		return zero, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	e := c.entries[key]
	if e == nil || e.finished && (e.err != nil || time.Since(e.loaded) >= c.ttl) {
		e = &entry[V]{changed: sync.NewCond(&c.mu)}
		c.entries[key] = e
		go c.fill(key, e)
	}
	stop := context.AfterFunc(ctx, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		e.changed.Broadcast()
	})
	defer stop()
	for !e.finished {
		if err := ctx.Err(); err != nil {
			return zero, err
		}
		e.changed.Wait()
	}
	return e.value, e.err
}

func (c *Cache[K, V]) fill(key K, e *entry[V]) {
	c.mu.Lock()
	defer c.mu.Unlock()
	e.value, e.err = c.call(context.Background(), key)
	e.finished, e.loaded = true, time.Now()
	e.changed.Broadcast()
}

func (c *Cache[K, V]) call(ctx context.Context, key K) (value V, err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("load panicked: %v", r)
		}
	}()
	return c.load(ctx, key)
}
