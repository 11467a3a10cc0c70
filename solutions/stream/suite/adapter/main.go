// The adapter binds a solution to the suite. The grader builds it with the
// submission in the reference's place, so it also checks the signatures.
package main

import (
	"example.com/inflight/solutions/stream"
	suite "example.com/inflight/solutions/stream/suite"
)

func main() { suite.Main(stream.Map[any, any]) }

// Map must work for any item and result types.
var _ = stream.Map[func(), func()]
