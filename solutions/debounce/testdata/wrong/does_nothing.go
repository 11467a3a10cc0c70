// Accepts every call, and never runs fn.
// Breaks: quiet
// Attempt: nothing

package debounce

import (
	"time"
)

type Debouncer[T any] struct{}

func New[T any](wait time.Duration, fn func(T)) (*Debouncer[T], error) {
	return &Debouncer[T]{}, nil
}

func (d *Debouncer[T]) Call(v T) {}

func (d *Debouncer[T]) Stop() {}
