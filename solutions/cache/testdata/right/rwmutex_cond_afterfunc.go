// Entries sit behind an RWMutex with a double-checked miss, and callers wait under its read lock on
// a sync.Cond that the load or context.AfterFunc rings.

package cache

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"
)

// A Load produces the value for a key that is not in the cache.
type Load[K comparable, V any] func(ctx context.Context, key K) (V, error)

// A Cache keeps loaded values for a fixed time. It is safe for concurrent use.
type Cache[K comparable, V any] struct {
	load Load[K, V]
	ttl  time.Duration

	mu      sync.RWMutex
	entries map[K]*entry[V]
}

// An entry is a load, running or finished.
type entry[V any] struct {
	changed  *sync.Cond // on the read lock
	finished bool
	val      V
	err      error
	expires  time.Time // zero until the load has succeeded
}

// usable reports whether e is still loading or holds a fresh value.
func (e *entry[V]) usable() bool {
	return e != nil && (e.expires.IsZero() || time.Now().Before(e.expires))
}

// New returns a Cache that keeps each value for ttl after its load returned.
func New[K comparable, V any](load Load[K, V], ttl time.Duration) (*Cache[K, V], error) {
	if load == nil || ttl <= 0 {
		return nil, errors.New("cache: invalid argument")
	}
	return &Cache[K, V]{load: load, ttl: ttl, entries: make(map[K]*entry[V])}, nil
}

// Get returns the value for key, from the cache or from a load shared with other callers.
func (c *Cache[K, V]) Get(ctx context.Context, key K) (V, error) {
	var zero V
	if err := ctx.Err(); err != nil {
		return zero, err
	}
	e := c.entry(ctx, key)
	stop := context.AfterFunc(ctx, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		e.changed.Broadcast()
	})
	defer stop()

	c.mu.RLock()
	defer c.mu.RUnlock()
	for !e.finished {
		if err := ctx.Err(); err != nil {
			return zero, err
		}
		e.changed.Wait()
	}
	return e.val, e.err
}

// entry returns a usable entry for key, and starts a load if there is none.
func (c *Cache[K, V]) entry(ctx context.Context, key K) *entry[V] {
	c.mu.RLock()
	e := c.entries[key]
	ok := e.usable()
	c.mu.RUnlock()
	if ok {
		return e
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if e = c.entries[key]; !e.usable() {
		e = &entry[V]{changed: sync.NewCond(c.mu.RLocker())}
		c.entries[key] = e
		go c.fill(context.WithoutCancel(ctx), key, e)
	}
	return e
}

// fill loads key into e and wakes its callers.
func (c *Cache[K, V]) fill(ctx context.Context, key K, e *entry[V]) {
	val, err := c.call(ctx, key)
	c.mu.Lock()
	defer c.mu.Unlock()
	e.val, e.err, e.finished = val, err, true
	if e.err == nil {
		e.expires = time.Now().Add(c.ttl)
	} else if c.entries[key] == e {
		delete(c.entries, key)
	}
	e.changed.Broadcast()
}

// call runs the load and turns a panic into an error.
func (c *Cache[K, V]) call(ctx context.Context, key K) (v V, err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("load panicked: %v", r)
		}
	}()
	return c.load(ctx, key)
}
