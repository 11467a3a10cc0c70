// The adapter binds a solution to the suite. The grader builds it with the
// submission in the reference's place, so it also checks the signatures.
package main

import (
	"example.com/inflight/solutions/keylock"
	suite "example.com/inflight/solutions/keylock/suite"
)

var construct func() *keylock.Locks = keylock.New

func main() { suite.Main(func() suite.Locks { return construct() }) }
