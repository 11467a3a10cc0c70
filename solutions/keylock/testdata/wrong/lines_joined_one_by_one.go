// Breaks: terminates
// A call joins its lines under a separate hold of the lock for each key. Two calls for a and b that arrive together
// can end up leading one line each, and wait for each other for ever.
package keylock

import (
	"context"
	"errors"
	"slices"
	"sync"
)

type call struct {
	keys   []string
	behind int // How many of its lines it does not lead.
	ready  chan struct{}
}

// Locks holds a lock for every key.
type Locks struct {
	mu    sync.Mutex
	lines map[string][]*call
}

// New returns a set of locks, all free.
func New() *Locks {
	return &Locks{lines: map[string][]*call{}}
}

// Do runs fn while it holds all of keys.
func (l *Locks) Do(ctx context.Context, keys []string, fn func(context.Context) error) error {
	if len(keys) == 0 || fn == nil {
		return errors.New("keylock: need at least one key and a function")
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	c := &call{keys: slices.Compact(slices.Sorted(slices.Values(keys))), ready: make(chan struct{})}
	l.join(c)
	defer l.leave(c)
	select {
	case <-c.ready:
		return fn(ctx)
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (l *Locks) join(c *call) {
	c.behind = len(c.keys)
	for _, key := range c.keys {
		l.mu.Lock()
		l.lines[key] = append(l.lines[key], c)
		if len(l.lines[key]) == 1 {
			if c.behind--; c.behind == 0 {
				close(c.ready)
			}
		}
		l.mu.Unlock()
	}
}

func (l *Locks) leave(c *call) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, key := range c.keys {
		line := l.lines[key]
		i := slices.Index(line, c)
		line = slices.Delete(line, i, i+1)
		if len(line) == 0 {
			delete(l.lines, key)
			continue
		}
		l.lines[key] = line
		if i == 0 {
			next := line[0]
			if next.behind--; next.behind == 0 {
				close(next.ready)
			}
		}
	}
}
