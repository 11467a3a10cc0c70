// The adapter binds a solution to the suite. The grader builds it with the
// submission in the reference's place, so it also checks the signatures.
package main

import (
	"example.com/inflight/solutions/timebox"
	suite "example.com/inflight/solutions/timebox/suite"
)

func main() { suite.Main(timebox.Do[any]) }

// Do must work for any type of value.
var _ = timebox.Do[func()]
