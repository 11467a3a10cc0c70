// The adapter binds a solution to the suite. The grader builds it with the
// submission in the reference's place, so it also checks the signatures.
package main

import (
	"example.com/inflight/solutions/workers"
	suite "example.com/inflight/solutions/workers/suite"
)

var construct func(int, int) (*workers.Pool, error) = workers.New

func main() {
	suite.Main(func(n, backlog int) (suite.Pool, error) { return construct(n, backlog) }, workers.ErrClosed)
}
