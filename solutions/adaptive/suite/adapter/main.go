// The adapter binds a solution to the suite. The grader builds it with the
// submission in the reference's place, so it also checks the signatures.
package main

import (
	"example.com/inflight/solutions/adaptive"
	suite "example.com/inflight/solutions/adaptive/suite"
)

var construct func(adaptive.Config) (*adaptive.Limiter, error) = adaptive.New

func main() {
	suite.Main(adaptive.ErrThrottled, func(initial, lowest, highest float64) (suite.Limiter, error) {
		return construct(adaptive.Config{Initial: initial, Min: lowest, Max: highest})
	})
}
