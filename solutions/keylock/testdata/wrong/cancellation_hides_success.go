// Returns the context's error for a fn that succeeded.
// Breaks: result

package keylock

import (
	"context"
	"errors"
	"slices"
	"sync"
)

type Locks struct {
	mu    sync.Mutex
	lines map[string][]*call
}

type call struct {
	keys   []string
	behind int
	ready  chan struct{}
}

func New() *Locks {
	return &Locks{lines: map[string][]*call{}}
}

func (l *Locks) Do(ctx context.Context, keys []string, fn func(context.Context) error) error {
	if len(keys) == 0 || fn == nil {
		return errors.New("keylock: needs a key and a fn")
	}
	c := &call{keys: slices.Compact(slices.Sorted(slices.Values(keys))), ready: make(chan struct{})}
	l.join(c)
	defer l.leave(c)
	select {
	case <-c.ready:
	case <-ctx.Done():
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := fn(ctx); err != nil {
		return err
	}
	return ctx.Err()
}

func (l *Locks) join(c *call) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, key := range c.keys {
		if len(l.lines[key]) > 0 {
			c.behind++
		}
		l.lines[key] = append(l.lines[key], c)
	}
	if c.behind == 0 {
		close(c.ready)
	}
}

func (l *Locks) leave(c *call) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, key := range c.keys {
		place := slices.Index(l.lines[key], c)
		line := slices.Delete(l.lines[key], place, place+1)
		if len(line) == 0 {
			delete(l.lines, key)
			continue
		}
		l.lines[key] = line
		if next := line[0]; place == 0 {
			if next.behind--; next.behind == 0 {
				close(next.ready)
			}
		}
	}
}
