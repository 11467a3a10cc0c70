// Package keylock runs functions while they hold a lock on each of a set of keys. README.md has the rules.
package keylock

import "context"

// Locks has a lock for every string. It is safe for concurrent use.
type Locks struct{}

// New returns a Locks in which every key is free.
func New() *Locks {
	panic("not implemented")
}

// Do waits until it holds all of keys, runs fn and returns fn's error.
// If ctx is cancelled first, fn never runs and the error matches ctx.Err().
func (l *Locks) Do(ctx context.Context, keys []string, fn func(context.Context) error) error {
	panic("not implemented")
}
