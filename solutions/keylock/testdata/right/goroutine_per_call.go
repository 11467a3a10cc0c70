// Each call waits and runs fn on a goroutine of its own, under one condition variable, and a panic becomes an error.

package keylock

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
)

type Locks struct {
	mu      sync.Mutex
	changed sync.Cond
	held    map[string]bool
}

func New() *Locks {
	l := &Locks{held: map[string]bool{}}
	l.changed.L = &l.mu
	return l
}

func (l *Locks) Do(ctx context.Context, keys []string, fn func(context.Context) error) error {
	if len(keys) == 0 || fn == nil {
		return errors.New("keylock: needs a key and a fn")
	}
	keys = slices.Clone(keys)
	outcome := make(chan error, 1)
	go func() {
		if !l.take(ctx, keys) {
			outcome <- fmt.Errorf("keylock: %w", context.Cause(ctx))
			return
		}
		// The caller is answered first, so the keys may still be held for a moment after Do has returned.
		defer l.free(keys)
		defer func() {
			if r := recover(); r != nil {
				outcome <- fmt.Errorf("keylock: fn panicked: %v", r)
			}
		}()
		outcome <- fn(ctx)
	}()
	return <-outcome
}

func (l *Locks) take(ctx context.Context, keys []string) bool {
	defer context.AfterFunc(ctx, func() { l.free(nil) })()
	l.mu.Lock()
	defer l.mu.Unlock()
	for ctx.Err() == nil {
		if !slices.ContainsFunc(keys, func(key string) bool { return l.held[key] }) {
			for _, key := range keys {
				l.held[key] = true
			}
			return true
		}
		l.changed.Wait()
	}
	return false
}

func (l *Locks) free(keys []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, key := range keys {
		delete(l.held, key)
	}
	l.changed.Broadcast()
}
