// The adapter binds a solution to the suite. The grader builds it with the
// submission in the reference's place, so it also checks the signatures.
package main

import (
	"example.com/inflight/solutions/semaphore"
	suite "example.com/inflight/solutions/semaphore/suite"
)

var construct func(int64) (*semaphore.Semaphore, error) = semaphore.New

func main() { suite.Main(func(size int64) (suite.Semaphore, error) { return construct(size) }) }
