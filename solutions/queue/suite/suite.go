// Package queue is the hidden suite of the queue kata.
package queue

import (
	"context"
	"time"

	"example.com/inflight/solutions/internal/callers"
	"example.com/inflight/solutions/internal/line"
)

// Main grades a solution's New and Do. Q is its Queue.
func Main[Q any](construct func(int) (*Q, error), do func(*Q, context.Context, func(context.Context) error) error) {
	kata.Serve(func(limit int) (line.Do, error) {
		q, err := construct(limit)
		return func(ctx context.Context, _ int, fn func(context.Context) error) error { return do(q, ctx, fn) }, err
	})
}

const ms = time.Millisecond

var kata = line.Kata{
	Ties: "fifo",
	// c gives up its place, and e arrives just as a slot is freed.
	Teaching: line.Limit(1,
		callers.At(0).Runs(30*ms),
		callers.At(5*ms).Runs(20*ms),
		callers.At(10*ms).Runs(10*ms).CancelAt(20*ms),
		callers.At(15*ms).Runs(10*ms),
		callers.At(30*ms).Runs(10*ms),
	),
}
