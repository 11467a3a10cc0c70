// Deletes a lock whenever it is free, though a caller may have looked it up and not yet taken it.
// Breaks: exclusive

package keylock

import (
	"context"
	"errors"
	"slices"
	"sync"
)

type Locks struct {
	mu    sync.Mutex
	inUse map[string]*lock
}

type lock struct {
	held chan struct{}
}

func New() *Locks {
	return &Locks{inUse: make(map[string]*lock)}
}

func (l *Locks) Do(ctx context.Context, keys []string, fn func(context.Context) error) error {
	if len(keys) == 0 {
		return errors.New("keylock: no keys")
	}
	if fn == nil {
		return errors.New("keylock: fn is nil")
	}
	for _, key := range slices.Compact(slices.Sorted(slices.Values(keys))) {
		k := l.join(key)
		defer l.leave(key, k)
		select {
		case k.held <- struct{}{}:
			defer func() { <-k.held }()
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return fn(ctx)
}

func (l *Locks) join(key string) *lock {
	l.mu.Lock()
	defer l.mu.Unlock()
	k := l.inUse[key]
	if k == nil {
		k = &lock{held: make(chan struct{}, 1)}
		l.inUse[key] = k
	}
	return k
}

func (l *Locks) leave(key string, k *lock) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(k.held) == 0 {
		delete(l.inUse, key)
	}
}
