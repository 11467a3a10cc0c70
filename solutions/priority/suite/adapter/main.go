// The adapter binds a solution to the suite. The grader builds it with the
// submission in the reference's place, so it also checks the signatures.
package main

import (
	"example.com/inflight/solutions/priority"
	suite "example.com/inflight/solutions/priority/suite"
)

func main() { suite.Main(priority.New, (*priority.Queue).Do) }
