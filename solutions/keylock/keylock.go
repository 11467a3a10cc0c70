// Package keylock runs functions while they hold a lock on each of a set of keys.
package keylock

import (
	"context"
	"errors"
	"slices"
	"sync"
)

// Locks has a lock for every string. It is safe for concurrent use.
type Locks struct {
	mu    sync.Mutex       // never held while waiting for a key
	inUse map[string]*lock // only the keys that somebody holds or waits for
}

type lock struct {
	held  chan struct{} // full while the key is held; unlike a mutex, it can be waited for in a select
	users int           // the holder and the waiters; guarded by Locks.mu
}

// New returns a Locks in which every key is free.
func New() *Locks {
	return &Locks{inUse: make(map[string]*lock)}
}

// Do waits until it holds all of keys, runs fn and returns fn's error.
// If ctx is cancelled first, fn never runs and Do returns ctx.Err().
func (l *Locks) Do(ctx context.Context, keys []string, fn func(context.Context) error) error {
	if len(keys) == 0 {
		return errors.New("keylock: no keys")
	}
	if fn == nil {
		return errors.New("keylock: fn is nil")
	}
	// Every call takes its keys in one order, so no two can wait for each other.
	// The sorting is done on a copy, since keys is the caller's.
	for _, key := range slices.Compact(slices.Sorted(slices.Values(keys))) {
		k := l.join(key)
		defer l.leave(key, k)
		select {
		case k.held <- struct{}{}:
			defer func() { <-k.held }() // deferred, so that a panic or a cancellation frees it too
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	// Getting the keys says nothing about ctx, which may have been done all along.
	if err := ctx.Err(); err != nil {
		return err
	}
	return fn(ctx)
}

// join returns the lock for key, which stays in the map until the caller leaves.
func (l *Locks) join(key string) *lock {
	l.mu.Lock()
	defer l.mu.Unlock()
	k := l.inUse[key]
	if k == nil {
		k = &lock{held: make(chan struct{}, 1)}
		l.inUse[key] = k
	}
	k.users++
	return k
}

// leave forgets a key with its last user. Any sooner, and a newcomer would make a second lock for it.
func (l *Locks) leave(key string, k *lock) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if k.users--; k.users == 0 {
		delete(l.inUse, key)
	}
}
