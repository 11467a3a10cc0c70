// A call takes all its keys in one step or none. If one is held, it waits for that holder to leave and tries again.
package keylock

import (
	"context"
	"errors"
	"sync"
)

// Locks holds a lock for every key.
type Locks struct {
	mu   sync.Mutex
	held map[string]chan struct{} // The channel closes when the holder has left.
}

// New returns a set of locks, all free.
func New() *Locks {
	return &Locks{held: map[string]chan struct{}{}}
}

// Do runs fn while it holds all of keys.
func (l *Locks) Do(ctx context.Context, keys []string, fn func(context.Context) error) error {
	if len(keys) == 0 || fn == nil {
		return errors.New("keylock: need at least one key and a function")
	}
	done := make(chan struct{})
	for {
		if err := ctx.Err(); err != nil {
			return err
		}
		holder := l.claim(keys, done)
		if holder == nil {
			break
		}
		select {
		case <-holder:
		case <-ctx.Done():
		}
	}
	defer func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		for _, key := range keys {
			delete(l.held, key)
		}
		close(done)
	}()
	return fn(ctx)
}

// claim takes all the keys, or returns the channel of a call that is in the way.
func (l *Locks) claim(keys []string, done chan struct{}) <-chan struct{} {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, key := range keys {
		if holder, ok := l.held[key]; ok {
			return holder
		}
	}
	for _, key := range keys {
		l.held[key] = done
	}
	return nil
}
