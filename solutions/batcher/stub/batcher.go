// Package batcher gathers single-key loads into batched fetches.
package batcher

import (
	"context"
	"errors"
	"time"
)

// ErrNotFound is the error for a key that a successful fetch left out.
var ErrNotFound = errors.New("not found")

// A Fetch looks up a batch of distinct keys. Its error, if any, applies to all of them.
type Fetch[K comparable, V any] func(ctx context.Context, keys []K) (map[K]V, error)

// A Batcher collects keys and fetches them together. It is safe for concurrent use.
type Batcher[K comparable, V any] struct{}

// New returns a Batcher that fetches a batch once it holds maxSize distinct keys,
// or maxWait after it was opened, whichever comes first.
// It returns an error if fetch is nil, maxSize is below 1 or maxWait is not positive.
func New[K comparable, V any](fetch Fetch[K, V], maxSize int, maxWait time.Duration) (*Batcher[K, V], error) {
	panic("not implemented")
}

// Load adds key to a batch, waits for that batch's fetch and returns the key's outcome.
// If ctx is cancelled first, the error matches ctx.Err().
func (b *Batcher[K, V]) Load(ctx context.Context, key K) (V, error) {
	panic("not implemented")
}
