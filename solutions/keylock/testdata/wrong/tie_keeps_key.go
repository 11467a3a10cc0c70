// Breaks: cancel
// A call that wins a key and then finds its context ended leaves before it has arranged to unlock. With two waiters,
// free the key and cancel the first in one instant: the second can wait for ever.
package keylock

import (
	"context"
	"errors"
	"slices"
	"sync"
)

type entry struct {
	held  chan struct{}
	users int
}

// Locks holds a lock for every key.
type Locks struct {
	mu      sync.Mutex
	entries map[string]*entry
}

// New returns a set of locks, all free.
func New() *Locks {
	return &Locks{entries: map[string]*entry{}}
}

// Do runs fn while it holds all of keys.
func (l *Locks) Do(ctx context.Context, keys []string, fn func(context.Context) error) error {
	if len(keys) == 0 || fn == nil {
		return errors.New("keylock: need at least one key and a function")
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	for _, key := range slices.Compact(slices.Sorted(slices.Values(keys))) {
		e := l.retain(key)
		defer l.release(key, e)
		select {
		case e.held <- struct{}{}:
		case <-ctx.Done():
			return ctx.Err()
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		defer func() { <-e.held }()
	}
	return fn(ctx)
}

func (l *Locks) retain(key string) *entry {
	l.mu.Lock()
	defer l.mu.Unlock()
	e := l.entries[key]
	if e == nil {
		e = &entry{held: make(chan struct{}, 1)}
		l.entries[key] = e
	}
	e.users++
	return e
}

func (l *Locks) release(key string, e *entry) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if e.users--; e.users == 0 {
		delete(l.entries, key)
	}
}
