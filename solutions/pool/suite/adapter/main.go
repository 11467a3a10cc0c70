// The adapter binds a solution to the suite. The grader builds it with the
// submission in the reference's place, so it also checks the signatures.
package main

import (
	"example.com/inflight/solutions/pool"
	suite "example.com/inflight/solutions/pool/suite"
)

func main() { suite.Main[pool.Task[any]](pool.Run[any]) }

// Run must work for any result type.
var _ = pool.Run[func()]
