// The adapter binds a solution to the suite. The grader builds it with the
// submission in the reference's place, so it also checks the signatures.
package main

import (
	"example.com/inflight/solutions/cache"
	suite "example.com/inflight/solutions/cache/suite"
)

func main() {
	suite.Main[cache.Load[any, any]](cache.New[any, any], (*cache.Cache[any, any]).Get)
}

// New must work for any value type. As a constant's operand, this is checked without being compiled.
const _ = len([1]any{cache.New[int, func()]})
