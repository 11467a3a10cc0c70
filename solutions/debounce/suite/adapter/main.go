// The adapter binds a solution to the suite. The grader builds it with the
// submission in the reference's place, so it also checks the signatures.
package main

import (
	"time"

	"example.com/inflight/solutions/debounce"
	suite "example.com/inflight/solutions/debounce/suite"
)

var construct func(time.Duration, func(any)) (*debounce.Debouncer[any], error) = debounce.New[any]

func main() {
	suite.Main(func(wait time.Duration, fn func(any)) (suite.Debouncer, error) { return construct(wait, fn) })
}

// New must work for any value type. As a constant's operand, this is checked without being compiled.
const _ = len([1]any{debounce.New[func()]})
