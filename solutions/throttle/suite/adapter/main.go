// The adapter binds a solution to the suite. The grader builds it with the
// submission in the reference's place, so it also checks the signatures.
package main

import (
	"example.com/inflight/solutions/throttle"
	suite "example.com/inflight/solutions/throttle/suite"
)

var construct func(int, float64) (*throttle.Queue, error) = throttle.New

func main() {
	suite.Main(func(limit int, perSecond float64) (suite.Queue, error) { return construct(limit, perSecond) })
}
