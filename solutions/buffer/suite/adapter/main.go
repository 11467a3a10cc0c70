// The adapter binds a solution to the suite. The grader builds it with the
// submission in the reference's place, so it also checks the signatures.
package main

import (
	"example.com/inflight/solutions/buffer"
	suite "example.com/inflight/solutions/buffer/suite"
)

var construct func(int) (*buffer.Buffer[any], error) = buffer.New[any]

func main() {
	suite.Main(func(capacity int) (suite.Buffer, error) { return construct(capacity) }, buffer.ErrClosed)
}

// New must work for any value type. As a constant's operand, this is checked without being compiled.
const _ = len([1]any{buffer.New[func()]})
