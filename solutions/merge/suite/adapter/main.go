// The adapter binds a solution to the suite. The grader builds it with the
// submission in the reference's place, so it also checks the signatures.
package main

import (
	"example.com/inflight/solutions/merge"
	suite "example.com/inflight/solutions/merge/suite"
)

func main() { suite.Main(merge.Merge[any]) }

// Merge must work for any type of value.
var _ = merge.Merge[func()]
