// Package debounce runs a function once a burst of calls has gone quiet. README.md has the rules.
package debounce

import "time"

// A Debouncer passes on the last value of each burst. It is safe for concurrent use.
type Debouncer[T any] struct{}

// New returns a Debouncer that runs fn once wait has passed with no new Call.
func New[T any](wait time.Duration, fn func(T)) (*Debouncer[T], error) {
	panic("not implemented")
}

// Call replaces any pending run with one for v, due wait from now. It never blocks.
func (d *Debouncer[T]) Call(v T) {
	panic("not implemented")
}

// Stop drops any pending run and waits for a running fn. Later calls of Call do nothing.
func (d *Debouncer[T]) Stop() {
	panic("not implemented")
}
