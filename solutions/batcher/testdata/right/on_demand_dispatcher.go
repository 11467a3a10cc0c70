// A dispatcher goroutine lives only while a batch is open, and owns it. Each caller has a
// reply channel of its own, and keys are fetched in map order.
// Choose: Use a dispatcher when one goroutine should own the batch and its timer, so that they cannot race.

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

type outcome[V any] struct {
	value V
	err   error
}

type request[K comparable, V any] struct {
	key   K
	reply chan outcome[V]
}

type batch[K comparable, V any] map[K][]chan outcome[V]

type Batcher[K comparable, V any] struct {
	fetch   Fetch[K, V]
	maxSize int
	maxWait time.Duration

	mu          sync.Mutex
	inbox       []request[K, V]
	dispatching bool
	kick        chan struct{}
}

func New[K comparable, V any](fetch Fetch[K, V], maxSize int, maxWait time.Duration) (*Batcher[K, V], error) {
	if fetch == nil || maxSize < 1 || maxWait <= 0 {
		return nil, errors.New("need a fetch, a positive maxSize and a positive maxWait")
	}
	return &Batcher[K, V]{fetch: fetch, maxSize: maxSize, maxWait: maxWait, kick: make(chan struct{}, 1)}, nil
}

func (b *Batcher[K, V]) Load(ctx context.Context, key K) (V, error) {
	var zero V
	if err := ctx.Err(); err != nil {
		return zero, err
	}
	reply := make(chan outcome[V], 1)
	b.post(request[K, V]{key, reply})
	select {
	case o := <-reply:
		return o.value, o.err
	case <-ctx.Done():
		return zero, ctx.Err()
	}
}

func (b *Batcher[K, V]) post(r request[K, V]) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.inbox = append(b.inbox, r)
	if !b.dispatching {
		b.dispatching = true
		go b.dispatch()
	}
	select {
	case b.kick <- struct{}{}:
	default:
	}
}

// drain empties the inbox. An idle dispatcher that finds nothing is retired.
func (b *Batcher[K, V]) drain(idle bool) (requests []request[K, V], retired bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	requests, b.inbox = b.inbox, nil
	b.dispatching = !idle || len(requests) > 0
	return requests, !b.dispatching
}

func (b *Batcher[K, V]) dispatch() {
	open := batch[K, V]{}
	flush := func() {
		go b.run(open)
		open = batch[K, V]{}
	}
	var due <-chan time.Time
	for {
		requests, retired := b.drain(len(open) == 0)
		if retired {
			return
		}
		for _, r := range requests {
			if len(open) == 0 {
				due = time.After(b.maxWait)
			}
			open[r.key] = append(open[r.key], r.reply)
			if len(open) == b.maxSize {
				flush()
			}
		}
		if len(open) > 0 {
			select {
			case <-b.kick:
			case <-due:
				flush()
			}
		}
	}
}

func (b *Batcher[K, V]) run(bt batch[K, V]) {
	values, err := b.call(context.Background(), slices.Collect(maps.Keys(bt)))
	for key, replies := range bt {
		var o outcome[V]
		o.value, o.err = pick(values, err, key)
		for _, reply := range replies {
			reply <- o
		}
	}
}

func (b *Batcher[K, V]) call(ctx context.Context, keys []K) (values map[K]V, err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("fetch panicked: %v", r)
		}
	}()
	return b.fetch(ctx, keys)
}

func pick[K comparable, V any](values map[K]V, err error, key K) (V, error) {
	value, ok := values[key]
	if err == nil && !ok {
		err = fmt.Errorf("key %v: %w", key, ErrNotFound)
	}
	return value, err
}
