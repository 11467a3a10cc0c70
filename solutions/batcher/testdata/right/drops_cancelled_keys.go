// A cancelled caller takes its key away: the window restarts from the earliest caller left, an
// emptied batch is dropped, and a fetch that everyone has left is cancelled.
// Choose: Drop cancelled keys when fetches are costly, and callers often give up.

package batcher

import (
	"container/list"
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

type batch[K comparable, V any] struct {
	arrivals list.List // of time.Time, one for each caller still waiting
	wanted   map[K]int
	timer    *time.Timer
	cancel   context.CancelFunc // set when the fetch starts

	done   chan struct{}
	values map[K]V
	err    error
}

type Batcher[K comparable, V any] struct {
	fetch   Fetch[K, V]
	maxSize int
	maxWait time.Duration

	mu   sync.Mutex
	open *batch[K, V]
}

func New[K comparable, V any](fetch Fetch[K, V], maxSize int, maxWait time.Duration) (*Batcher[K, V], error) {
	if fetch == nil || maxSize < 1 || maxWait <= 0 {
		return nil, errors.New("need a fetch, a positive maxSize and a positive maxWait")
	}
	return &Batcher[K, V]{fetch: fetch, maxSize: maxSize, maxWait: maxWait}, nil
}

func (b *Batcher[K, V]) Load(ctx context.Context, key K) (V, error) {
	var zero V
	if err := ctx.Err(); err != nil {
		return zero, err
	}
	bt, place := b.join(key)
	select {
	case <-bt.done:
		return pick(bt.values, bt.err, key)
	case <-ctx.Done():
		b.leave(bt, place, key)
		return zero, ctx.Err()
	}
}

func (b *Batcher[K, V]) join(key K) (*batch[K, V], *list.Element) {
	b.mu.Lock()
	defer b.mu.Unlock()
	bt := b.open
	if bt == nil {
		bt = &batch[K, V]{wanted: map[K]int{}, done: make(chan struct{})}
		b.open = bt
	}
	place := bt.arrivals.PushBack(time.Now())
	bt.wanted[key]++
	if bt.timer == nil {
		bt.timer = time.AfterFunc(b.maxWait, func() {
			b.mu.Lock()
			defer b.mu.Unlock()
			b.review(bt)
		})
	}
	if len(bt.wanted) == b.maxSize {
		b.start(bt)
	}
	return bt, place
}

func (b *Batcher[K, V]) leave(bt *batch[K, V], place *list.Element, key K) {
	b.mu.Lock()
	defer b.mu.Unlock()
	bt.arrivals.Remove(place)
	bt.wanted[key]--
	if bt.wanted[key] == 0 {
		delete(bt.wanted, key)
	}
	switch {
	case bt.arrivals.Len() > 0:
	case b.open == bt:
		bt.timer.Stop()
		b.open = nil
	default:
		bt.cancel()
	}
}

// review fetches bt if its earliest remaining caller has waited long enough.
func (b *Batcher[K, V]) review(bt *batch[K, V]) {
	if b.open != bt {
		return
	}
	earliest := bt.arrivals.Front().Value.(time.Time)
	if left := b.maxWait - time.Since(earliest); left > 0 {
		bt.timer.Reset(left)
		return
	}
	b.start(bt)
}

func (b *Batcher[K, V]) start(bt *batch[K, V]) {
	bt.timer.Stop()
	b.open = nil
	ctx, cancel := context.WithCancel(context.Background())
	bt.cancel = cancel
	keys := slices.Collect(maps.Keys(bt.wanted))
	go func() {
		defer cancel()
		bt.values, bt.err = b.call(ctx, keys)
		close(bt.done)
	}()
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
