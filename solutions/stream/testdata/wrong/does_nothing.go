// Yields nothing, and never reads the source.
// Breaks: order
// Attempt: nothing

package stream

import (
	"context"
	"iter"
)

func Map[In, Out any](
	ctx context.Context, in iter.Seq[In], limit int, fn func(context.Context, In) (Out, error),
) iter.Seq2[Out, error] {
	return func(func(Out, error) bool) {}
}
