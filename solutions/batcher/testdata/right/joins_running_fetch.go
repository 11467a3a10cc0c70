// A Load joins a running fetch of its key, and waits on a sync.Cond. Each batch has a
// goroutine that sleeps out the whole window, even if the batch fills.
// Misses: panic
// Choose: Join a running fetch when keys are popular, and an answer that was already on its way will do.

package batcher

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"
)

var ErrNotFound = errors.New("not found")

type Fetch[K comparable, V any] func(ctx context.Context, keys []K) (map[K]V, error)

type batch[K comparable, V any] struct {
	keys     []K
	changed  *sync.Cond
	finished bool
	values   map[K]V
	err      error
}

type Batcher[K comparable, V any] struct {
	fetch   Fetch[K, V]
	maxSize int
	maxWait time.Duration

	mu      sync.Mutex
	open    *batch[K, V]
	pending map[K]*batch[K, V] // keys in the open batch or in a running fetch
}

func New[K comparable, V any](fetch Fetch[K, V], maxSize int, maxWait time.Duration) (*Batcher[K, V], error) {
	if fetch == nil || maxSize < 1 || maxWait <= 0 {
		return nil, errors.New("need a fetch, a positive maxSize and a positive maxWait")
	}
	return &Batcher[K, V]{fetch: fetch, maxSize: maxSize, maxWait: maxWait, pending: map[K]*batch[K, V]{}}, nil
}

func (b *Batcher[K, V]) Load(ctx context.Context, key K) (V, error) {
	var zero V
	if err := ctx.Err(); err != nil {
		return zero, err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	bt := b.pending[key]
	if bt == nil {
		bt = b.add(key)
	}
	stop := context.AfterFunc(ctx, func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		bt.changed.Broadcast()
	})
	defer stop()
	for !bt.finished {
		if err := ctx.Err(); err != nil {
			return zero, err
		}
		bt.changed.Wait()
	}
	return pick(bt.values, bt.err, key)
}

func (b *Batcher[K, V]) add(key K) *batch[K, V] {
	if b.open == nil {
		b.open = &batch[K, V]{changed: sync.NewCond(&b.mu)}
		go b.expire(b.open)
	}
	bt := b.open
	bt.keys = append(bt.keys, key)
	b.pending[key] = bt
	if len(bt.keys) == b.maxSize {
		b.open = nil
		go b.run(bt)
	}
	return bt
}

func (b *Batcher[K, V]) expire(bt *batch[K, V]) {
	time.Sleep(b.maxWait)
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.open == bt {
		b.open = nil
		go b.run(bt)
	}
}

func (b *Batcher[K, V]) run(bt *batch[K, V]) {
	values, err := b.fetch(context.Background(), bt.keys)
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, key := range bt.keys {
		delete(b.pending, key)
	}
	bt.values, bt.err, bt.finished = values, err, true
	bt.changed.Broadcast()
}

func pick[K comparable, V any](values map[K]V, err error, key K) (V, error) {
	value, ok := values[key]
	if err == nil && !ok {
		err = fmt.Errorf("key %v: %w", key, ErrNotFound)
	}
	return value, err
}
