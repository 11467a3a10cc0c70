// The adapter binds a solution to the suite. The grader builds it with the
// submission in the reference's place, so it also checks the signatures.
package main

import (
	"example.com/inflight/solutions/tokenbucket"
	suite "example.com/inflight/solutions/tokenbucket/suite"
)

var construct func(int, float64) (*tokenbucket.Bucket, error) = tokenbucket.New

func main() {
	suite.Main(func(capacity int, perSecond float64) (suite.Bucket, error) { return construct(capacity, perSecond) })
}
