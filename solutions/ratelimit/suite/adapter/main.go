// The adapter binds a solution to the suite. The grader builds it with the
// submission in the reference's place, so it also checks the signatures.
package main

import (
	"example.com/inflight/solutions/ratelimit"
	suite "example.com/inflight/solutions/ratelimit/suite"
)

var construct func(float64) (*ratelimit.Limiter, error) = ratelimit.New

func main() {
	suite.Main(func(perSecond float64) (suite.Limiter, error) { return construct(perSecond) })
}
