// The adapter binds a solution to the suite. The grader builds it with the
// submission in the reference's place, so it also checks the signatures.
package main

import (
	"example.com/inflight/solutions/batcher"
	suite "example.com/inflight/solutions/batcher/suite"
)

func main() {
	suite.Main[batcher.Fetch[any, any]](batcher.New[any, any], (*batcher.Batcher[any, any]).Load, batcher.ErrNotFound)
}

// New must work for any value type. As a constant's operand, this is checked without being compiled.
const _ = len([1]any{batcher.New[int, func()]})
