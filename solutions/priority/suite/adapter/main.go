// The adapter binds a solution to the suite. The grader builds it with the
// submission in the reference's place, so it also checks the signatures.
package main

import (
	"example.com/inflight/solutions/priority"
	suite "example.com/inflight/solutions/priority/suite"
)

var construct func(int) (*priority.Queue, error) = priority.New

func main() { suite.Main(func(limit int) (suite.Queue, error) { return construct(limit) }) }
