// Fetches each key at once, by itself.
// Breaks: window
// Attempt: dodge

package batcher

import (
	"context"
	"errors"
	"time"
)

var ErrNotFound = errors.New("not found")

type Fetch[K comparable, V any] func(ctx context.Context, keys []K) (map[K]V, error)

type Batcher[K comparable, V any] struct {
	fetch Fetch[K, V]
}

func New[K comparable, V any](fetch Fetch[K, V], maxSize int, maxWait time.Duration) (*Batcher[K, V], error) {
	if fetch == nil || maxSize < 1 || maxWait <= 0 {
		return nil, errors.New("need a fetch, a positive maxSize and a positive maxWait")
	}
	return &Batcher[K, V]{fetch: fetch}, nil
}

func (b *Batcher[K, V]) Load(ctx context.Context, key K) (V, error) {
	var zero V
	if err := ctx.Err(); err != nil {
		return zero, err
	}
	values, err := b.fetch(ctx, []K{key})
	if err != nil {
		return zero, err
	}
	value, ok := values[key]
	if !ok {
		return zero, ErrNotFound
	}
	return value, nil
}
