// The adapter binds a solution to the suite. The grader builds it with the
// submission in the reference's place, so it also checks the signatures.
package main

import (
	"example.com/inflight/solutions/pubsub"
	suite "example.com/inflight/solutions/pubsub/suite"
)

var construct func(int) (*pubsub.Hub[any], error) = pubsub.New[any]

// A hub must work for any type of value. Naming the type checks that, and compiles no second copy.
type _ = pubsub.Hub[func()]

func main() {
	suite.Main(func(buffer int) (suite.Hub, error) { return construct(buffer) }, pubsub.ErrClosed)
}
