// Package stream maps a sequence concurrently, in order. README.md has the rules.
package stream

import (
	"context"
	"iter"
)

// Map applies fn to each item of in, at most limit at a time, and yields the results in order.
// The sequence ends after its first error. A range over it ends only once in and every call of fn
// have returned.
func Map[In, Out any](ctx context.Context, in iter.Seq[In], limit int, fn func(context.Context, In) (Out, error)) iter.Seq2[Out, error] {
	panic("not implemented")
}
