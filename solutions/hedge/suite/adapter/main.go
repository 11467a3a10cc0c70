// The adapter binds a solution to the suite. The grader builds it with the
// submission in the reference's place, so it also checks the signatures.
package main

import (
	"context"
	"time"

	"example.com/inflight/solutions/hedge"
	suite "example.com/inflight/solutions/hedge/suite"
)

var first func(context.Context, time.Duration, []hedge.Try[any]) (any, error) = hedge.First[any]

func main() {
	suite.Main(func(ctx context.Context, delay time.Duration, funcs []suite.Try) (any, error) {
		tries := make([]hedge.Try[any], len(funcs))
		for i, f := range funcs {
			tries[i] = f
		}
		return first(ctx, delay, tries)
	})
}

// First must work for any result type. As a constant's operand, this is checked without being compiled.
const _ = len([1]any{hedge.First[func()]})
