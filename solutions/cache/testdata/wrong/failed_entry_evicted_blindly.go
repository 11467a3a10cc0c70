// A Get that finds a failed load not yet cleared away evicts the key in a second critical section,
// whatever it holds by then. That can evict another caller's new load and start a duplicate.
// Breaks: single-flight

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
	if e != nil && e.failed() {
		c.mu.Unlock()
		c.evict(key)
		return c.Get(ctx, key)
	}
	if !e.usable() {
		e = &entry[V]{done: make(chan struct{})}
		c.entries[key] = e
		go c.fill(context.WithoutCancel(ctx), key, e)
	}
	c.mu.Unlock()

	select {
	case <-e.done:
		return e.val, e.err
	case <-ctx.Done():
		return zero, ctx.Err()
	}
}

// failed reports whether the load has ended in an error.
func (e *entry[V]) failed() bool {
	select {
	case <-e.done:
		return e.err != nil
	default:
		return false
	}
}

func (c *Cache[K, V]) evict(key K) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.entries, key)
}

// fill loads key into e and wakes its callers.
func (c *Cache[K, V]) fill(ctx context.Context, key K, e *entry[V]) {
	e.val, e.err = c.call(ctx, key)
	close(e.done)
	c.mu.Lock()
	defer c.mu.Unlock()
	if e.err == nil {
		e.expires = time.Now().Add(c.ttl)
	} else if c.entries[key] == e {
		delete(c.entries, key)
	}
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
