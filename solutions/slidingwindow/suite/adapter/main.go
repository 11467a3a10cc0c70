// The adapter binds a solution to the suite. The grader builds it with the
// submission in the reference's place, so it also checks the signatures.
package main

import (
	"time"

	"example.com/inflight/solutions/slidingwindow"
	suite "example.com/inflight/solutions/slidingwindow/suite"
)

var construct func(int, time.Duration) (*slidingwindow.Limiter, error) = slidingwindow.New

func main() {
	suite.Main(func(limit int, window time.Duration) (suite.Limiter, error) { return construct(limit, window) })
}
