// The open batch is a set of keys behind a spin lock, sealed by a timer or by the Load that fills
// it, and fetched in map order.

package batcher

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"sync/atomic"
	"time"
)

// ErrNotFound is the error for a key that a successful fetch left out.
var ErrNotFound = errors.New("not found")

// A Fetch looks up a batch of distinct keys. Its error, if any, applies to all of them.
type Fetch[K comparable, V any] func(ctx context.Context, keys []K) (map[K]V, error)

// A Batcher collects keys and fetches them together. It is safe for concurrent use.
type Batcher[K comparable, V any] struct {
	fetch   Fetch[K, V]
	maxSize int
	maxWait time.Duration

	mu   spinLock
	open *batch[K, V]
}

type batch[K comparable, V any] struct {
	seen  map[K]bool
	timer *time.Timer

	done chan struct{} // closed once vals and err are set
	vals map[K]V
	err  error
}

// New returns a Batcher that fetches a batch once it is full, or maxWait after it was opened.
func New[K comparable, V any](fetch Fetch[K, V], maxSize int, maxWait time.Duration) (*Batcher[K, V], error) {
	if fetch == nil || maxSize < 1 || maxWait <= 0 {
		return nil, errors.New("batcher: invalid argument")
	}
	return &Batcher[K, V]{fetch: fetch, maxSize: maxSize, maxWait: maxWait}, nil
}

// Load adds key to a batch, waits for that batch's fetch and returns the key's outcome.
func (b *Batcher[K, V]) Load(ctx context.Context, key K) (V, error) {
	var zero V
	if err := ctx.Err(); err != nil {
		return zero, err
	}
	b.mu.Lock()
	bt := b.open
	if bt == nil {
		bt = &batch[K, V]{seen: make(map[K]bool), done: make(chan struct{})}
		bt.timer = time.AfterFunc(b.maxWait, func() {
			if b.seal(bt) {
				b.run(bt)
			}
		})
		b.open = bt
	}
	bt.seen[key] = true
	full := len(bt.seen) == b.maxSize
	if full {
		b.open = nil
		bt.timer.Stop()
	}
	b.mu.Unlock()

	if full {
		go b.run(bt)
	}
	select {
	case <-bt.done:
		return bt.outcome(key)
	case <-ctx.Done():
		return zero, ctx.Err()
	}
}

// seal closes bt to new keys, and reports whether it was still open.
func (b *Batcher[K, V]) seal(bt *batch[K, V]) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.open != bt {
		return false
	}
	b.open = nil
	return true
}

// run fetches a sealed batch and wakes its callers.
func (b *Batcher[K, V]) run(bt *batch[K, V]) {
	defer close(bt.done)
	defer func() {
		if r := recover(); r != nil {
			bt.err = fmt.Errorf("fetch panicked: %v", r)
		}
	}()
	bt.vals, bt.err = b.fetch(context.Background(), slices.Collect(maps.Keys(bt.seen)))
}

// outcome returns what a finished fetch holds for key.
func (bt *batch[K, V]) outcome(key K) (V, error) {
	var zero V
	if bt.err != nil {
		return zero, bt.err
	}
	v, ok := bt.vals[key]
	if !ok {
		return zero, ErrNotFound
	}
	return v, nil
}

// A spinLock guards critical sections that never block.
type spinLock struct{ held atomic.Bool }

func (l *spinLock) Lock() {
	for !l.held.CompareAndSwap(false, true) {
		runtime.Gosched()
	}
}

func (l *spinLock) Unlock() { l.held.Store(false) }
