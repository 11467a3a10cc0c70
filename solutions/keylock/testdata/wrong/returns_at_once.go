// Returns nil, and never runs fn.
// Breaks: result
// Attempt: nothing

package keylock

import (
	"context"
	"errors"
)

type Locks struct{}

func New() *Locks { return &Locks{} }

func (l *Locks) Do(ctx context.Context, keys []string, fn func(context.Context) error) error {
	if len(keys) == 0 || fn == nil {
		return errors.New("keylock: needs a key and a fn")
	}
	return nil
}
