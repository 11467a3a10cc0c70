// The adapter binds a solution to the suite. The grader builds it with the
// submission in the reference's place, so it also checks the signatures.
package main

import (
	"errors"

	"example.com/inflight/solutions/apiclient"
	suite "example.com/inflight/solutions/apiclient/suite"
)

var construct func(apiclient.Config) (*apiclient.Client, error) = apiclient.New

func main() {
	suite.Main(suite.Solution{
		New: func(c suite.Config) (suite.Client, error) {
			return construct(apiclient.Config{
				BaseURL: c.BaseURL, HTTP: c.HTTP, Capacity: c.Capacity, PerSecond: c.PerSecond, Attempts: c.Attempts,
			})
		},
		Status: func(err error) int {
			var status *apiclient.StatusError
			if errors.As(err, &status) && status != nil {
				return status.Code
			}
			return 0
		},
	})
}
