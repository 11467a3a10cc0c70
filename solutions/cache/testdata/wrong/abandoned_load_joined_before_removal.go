// The last caller to leave decides under the lock to abandon the load, but removes and cancels it
// in a later step. A caller that joins in between has its load cancelled.
// Breaks: cancel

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

	mu      sync.Mutex
	entries map[K]*entry[V]
}

// An entry is a load, running or finished.
type entry[V any] struct {
	waiters int
	cancel  context.CancelFunc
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
	return &Cache[K, V]{load: load, ttl: ttl, entries: make(map[K]*entry[V])}, nil
}

// Get returns the value for key, from the cache or from a load shared with other callers.
func (c *Cache[K, V]) Get(ctx context.Context, key K) (V, error) {
	var zero V
	if err := ctx.Err(); err != nil {
		return zero, err
	}
	c.mu.Lock()
	e := c.entries[key]
	if !e.usable() {
		loadCtx, cancel := context.WithCancel(context.WithoutCancel(ctx))
		e = &entry[V]{done: make(chan struct{}), cancel: cancel}
		c.entries[key] = e
		go c.fill(loadCtx, key, e)
	}
	e.waiters++
	c.mu.Unlock()

	select {
	case <-e.done:
		return e.val, e.err
	case <-ctx.Done():
		if c.leave(e) {
			c.abandon(key, e)
		}
		return zero, ctx.Err()
	}
}

// leave counts a cancelled caller out, and reports whether it was the last.
func (c *Cache[K, V]) leave(e *entry[V]) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	e.waiters--
	return e.waiters == 0
}

// abandon forgets and cancels e, unless it has succeeded.
func (c *Cache[K, V]) abandon(key K, e *entry[V]) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.entries[key] == e && e.expires.IsZero() {
		delete(c.entries, key)
	}
	e.cancel()
}

// fill loads key into e and wakes its callers.
func (c *Cache[K, V]) fill(ctx context.Context, key K, e *entry[V]) {
	defer e.cancel()
	e.val, e.err = c.call(ctx, key)
	c.mu.Lock()
	if e.err == nil {
		e.expires = time.Now().Add(c.ttl)
	} else if c.entries[key] == e {
		delete(c.entries, key)
	}
	c.mu.Unlock()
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
