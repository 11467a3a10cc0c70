// A caller checks whether the batch is full only after it has left the lock, so earlier callers may
// signal too. The fetcher takes one signal and the buffer another; a third caller blocks for ever.
// Breaks: terminates

package batcher

import (
	"context"
	"errors"
	"fmt"
	"sync"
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

	mu   sync.Mutex
	open *batch[K, V]
}

type batch[K comparable, V any] struct {
	seen  map[K]bool
	timer *time.Timer
	keys  []K
	size  atomic.Int64
	ready chan struct{} // tells the fetcher to go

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
		bt.ready = make(chan struct{}, 1)
		go func() {
			<-bt.ready
			b.run(bt)
		}()
		bt.timer = time.AfterFunc(b.maxWait, func() {
			if b.seal(bt) {
				bt.ready <- struct{}{}
			}
		})
		b.open = bt
	}
	if !bt.seen[key] {
		bt.seen[key] = true
		bt.keys = append(bt.keys, key)
		bt.size.Add(1)
	}
	if len(bt.keys) == b.maxSize {
		b.open = nil
		bt.timer.Stop()
	}
	b.mu.Unlock()

	if int(bt.size.Load()) == b.maxSize {
		bt.ready <- struct{}{}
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
	bt.vals, bt.err = b.fetch(context.Background(), bt.keys)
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
