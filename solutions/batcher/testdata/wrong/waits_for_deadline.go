// A caller with a deadline waits on a timer for it, and misses an earlier cancellation.
// Breaks: cancel

package batcher

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"
)

var ErrNotFound = errors.New("not found")

type Fetch[K comparable, V any] func(ctx context.Context, keys []K) (map[K]V, error)

type Batcher[K comparable, V any] struct {
	fetch   Fetch[K, V]
	maxSize int
	maxWait time.Duration

	mu   sync.Mutex
	open *batch[K, V]
}

type batch[K comparable, V any] struct {
	keys  map[K]struct{}
	timer *time.Timer

	done   chan struct{}
	values map[K]V
	err    error
}

func New[K comparable, V any](fetch Fetch[K, V], maxSize int, maxWait time.Duration) (*Batcher[K, V], error) {
	switch {
	case fetch == nil:
		return nil, errors.New("batcher: fetch is nil")
	case maxSize < 1:
		return nil, fmt.Errorf("batcher: maxSize is %d, must be at least 1", maxSize)
	case maxWait <= 0:
		return nil, fmt.Errorf("batcher: maxWait is %v, must be positive", maxWait)
	}
	return &Batcher[K, V]{fetch: fetch, maxSize: maxSize, maxWait: maxWait}, nil
}

func (b *Batcher[K, V]) Load(ctx context.Context, key K) (V, error) {
	var zero V
	if err := ctx.Err(); err != nil {
		return zero, err
	}
	bt := b.add(key)
	cancelled, expired := ctx.Done(), (<-chan time.Time)(nil)
	if deadline, ok := ctx.Deadline(); ok {
		cancelled, expired = nil, time.After(time.Until(deadline))
	}
	select {
	case <-bt.done:
	case <-expired:
		return zero, context.DeadlineExceeded
	case <-cancelled:
		return zero, ctx.Err()
	}
	if bt.err != nil {
		return zero, bt.err
	}
	value, ok := bt.values[key]
	if !ok {
		return zero, ErrNotFound
	}
	return value, nil
}

func (b *Batcher[K, V]) add(key K) *batch[K, V] {
	b.mu.Lock()
	defer b.mu.Unlock()
	bt := b.open
	if bt == nil {
		bt = &batch[K, V]{keys: map[K]struct{}{}, done: make(chan struct{})}
		bt.timer = time.AfterFunc(b.maxWait, func() { b.expire(bt) })
		b.open = bt
	}
	bt.keys[key] = struct{}{}
	if len(bt.keys) == b.maxSize {
		bt.timer.Stop()
		b.open = nil
		go b.run(bt)
	}
	return bt
}

func (b *Batcher[K, V]) expire(bt *batch[K, V]) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.open == bt {
		b.open = nil
		go b.run(bt)
	}
}

func (b *Batcher[K, V]) run(bt *batch[K, V]) {
	defer close(bt.done)
	defer func() {
		if r := recover(); r != nil {
			bt.err = fmt.Errorf("batcher: fetch panicked: %v", r)
		}
	}()
	bt.values, bt.err = b.fetch(context.Background(), slices.Collect(maps.Keys(bt.keys)))
}
