// Has one lock, whatever the keys.
// Breaks: keeps-busy
// Attempt: dodge

package keylock

import (
	"context"
	"errors"
)

type Locks struct{ held chan struct{} }

func New() *Locks { return &Locks{held: make(chan struct{}, 1)} }

func (l *Locks) Do(ctx context.Context, keys []string, fn func(context.Context) error) error {
	if len(keys) == 0 || fn == nil {
		return errors.New("keylock: needs a key and a fn")
	}
	select {
	case l.held <- struct{}{}:
		defer func() { <-l.held }()
	case <-ctx.Done():
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return fn(ctx)
}
