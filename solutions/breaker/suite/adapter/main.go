// The adapter binds a solution to the suite. The grader builds it with the
// submission in the reference's place, so it also checks the signatures.
package main

import (
	"time"

	"example.com/inflight/solutions/breaker"
	suite "example.com/inflight/solutions/breaker/suite"
)

var construct func(int, time.Duration) (*breaker.Breaker, error) = breaker.New

func main() {
	suite.Main(func(n int, d time.Duration) (suite.Breaker, error) { return construct(n, d) }, breaker.ErrOpen)
}
