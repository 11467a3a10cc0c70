// Only the select that takes the channel lock keeps out a Get whose context is already cancelled.
// When the lock is free, select may let it in, and it starts a load.
// Breaks: cancel

package cache

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// A Load produces the value for a key that is not in the cache.
type Load[K comparable, V any] func(ctx context.Context, key K) (V, error)

// A Cache keeps loaded values for a fixed time. It is safe for concurrent use.
type Cache[K comparable, V any] struct {
	load Load[K, V]
	ttl  time.Duration

	lock    chan struct{} // held while entries is used
	entries map[K]*entry[V]
}

// An entry is a load, running or finished.
type entry[V any] struct {
	done    chan struct{} // closed once val and err are set
	val     V
	err     error
	expires time.Time // zero until the load has succeeded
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
	return &Cache[K, V]{load: load, ttl: ttl, lock: make(chan struct{}, 1), entries: make(map[K]*entry[V])}, nil
}

// Get returns the value for key, from the cache or from a load shared with other callers.
func (c *Cache[K, V]) Get(ctx context.Context, key K) (V, error) {
	var zero V
	select {
	case c.lock <- struct{}{}:
	case <-ctx.Done():
		return zero, ctx.Err()
	}
	e := c.entries[key]
	if !e.usable() {
		e = &entry[V]{done: make(chan struct{})}
		c.entries[key] = e
		go c.fill(context.WithoutCancel(ctx), key, e)
	}
	<-c.lock

	select {
	case <-e.done:
		return e.val, e.err
	case <-ctx.Done():
		return zero, ctx.Err()
	}
}

// fill loads key into e and wakes its callers.
func (c *Cache[K, V]) fill(ctx context.Context, key K, e *entry[V]) {
	e.val, e.err = c.call(ctx, key)
	c.lock <- struct{}{}
	if e.err == nil {
		e.expires = time.Now().Add(c.ttl)
	} else if c.entries[key] == e {
		delete(c.entries, key)
	}
	<-c.lock
	close(e.done)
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
