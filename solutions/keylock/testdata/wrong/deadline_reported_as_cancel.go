// Returns context.Canceled, however the context ended.
// Breaks: cancel

package keylock

import (
	"context"
	"errors"
	"sync"
)

type Locks struct {
	mu   sync.Mutex
	held map[string]chan struct{}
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
	return context.Canceled
}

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
