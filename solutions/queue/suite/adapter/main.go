// The adapter binds a solution to the suite. The grader builds it with the
// submission in the reference's place, so it also checks the signatures.
package main

import (
	"example.com/inflight/solutions/queue"
	suite "example.com/inflight/solutions/queue/suite"
)

var construct func(int) (*queue.Queue, error) = queue.New

func main() { suite.Main(func(limit int) (suite.Queue, error) { return construct(limit) }) }
