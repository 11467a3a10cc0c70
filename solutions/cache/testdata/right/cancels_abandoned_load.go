// It counts the waiters, and cancels and forgets a load when the last one leaves. A value is
// stale at exactly ttl, and errors are wrapped.
// Choose: Count the waiters when loads are costly, and one that nobody wants any more should be stopped.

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
	waiting  int
	finished bool
	expires  time.Time
	cancel   context.CancelFunc

	done  chan struct{}
	value V
	err   error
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
	e := c.join(ctx, key)
	defer c.leave(key, e)
	select {
	case <-e.done:
		if e.err != nil {
			return zero, fmt.Errorf("loading %v: %w", key, e.err)
		}
		return e.value, nil
	case <-ctx.Done():
		return zero, context.Cause(ctx)
	}
}

func (c *Cache[K, V]) join(ctx context.Context, key K) *entry[V] {
	c.mu.Lock()
	defer c.mu.Unlock()
	e := c.entries[key]
	if e == nil || e.finished && !time.Now().Before(e.expires) {
		e = &entry[V]{done: make(chan struct{})}
		ctx, e.cancel = context.WithCancel(context.WithoutCancel(ctx))
		c.entries[key] = e
		go c.fill(ctx, key, e)
	}
	e.waiting++
	return e
}

func (c *Cache[K, V]) leave(key K, e *entry[V]) {
	c.mu.Lock()
	defer c.mu.Unlock()
	e.waiting--
	if e.waiting == 0 && !e.finished {
		delete(c.entries, key)
		e.cancel()
	}
}

func (c *Cache[K, V]) fill(ctx context.Context, key K, e *entry[V]) {
	defer e.cancel()
	value, err := c.call(ctx, key)

	c.mu.Lock()
	defer c.mu.Unlock()
	e.value, e.err = value, err
	e.finished, e.expires = true, time.Now().Add(c.ttl)
	if err != nil && c.entries[key] == e {
		delete(c.entries, key)
	}
	close(e.done)
}

func (c *Cache[K, V]) call(ctx context.Context, key K) (value V, err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("load panicked: %v", r)
		}
	}()
	return c.load(ctx, key)
}
