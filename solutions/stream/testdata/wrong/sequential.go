// A plain loop, which runs one call at a time whatever the limit.
// Breaks: keeps-busy
// Attempt: dodge

package stream

import (
	"context"
	"errors"
	"iter"
)

func Map[In, Out any](
	ctx context.Context, in iter.Seq[In], limit int, fn func(context.Context, In) (Out, error),
) iter.Seq2[Out, error] {
	return func(yield func(Out, error) bool) {
		var zero Out
		if limit < 1 {
			yield(zero, errors.New("limit must be at least 1"))
			return
		}
		for item := range in {
			if err := ctx.Err(); err != nil {
				yield(zero, err)
				return
			}
			value, err := fn(ctx, item)
			if !yield(value, err) || err != nil {
				return
			}
		}
	}
}
