// A call takes all of its keys in one step, or waits for one that is held and then looks again.
// Choose: Choose all or none when a waiter must never hold up others, and a call with many keys may starve.

package keylock

import (
	"context"
	"errors"
	"sync"
)

type Locks struct {
	mu   sync.Mutex
	held map[string]chan struct{} // its holder closes the channel on leaving
}

func New() *Locks {
	return &Locks{held: map[string]chan struct{}{}}
}

func (l *Locks) Do(ctx context.Context, keys []string, fn func(context.Context) error) error {
	if len(keys) == 0 || fn == nil {
		return errors.New("keylock: needs a key and a fn")
	}
	done := make(chan struct{})
	for ctx.Err() == nil {
		holder := l.take(keys, done)
		if holder == nil {
			defer l.free(keys, done)
			return fn(ctx)
		}
		select {
		case <-holder:
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

// take takes every key and returns nil, or takes none and returns what to wait for.
func (l *Locks) take(keys []string, done chan struct{}) <-chan struct{} {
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

func (l *Locks) free(keys []string, done chan struct{}) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, key := range keys {
		delete(l.held, key)
	}
	close(done)
}
