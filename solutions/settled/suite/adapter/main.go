// The adapter binds a solution to the suite. The grader builds it with the
// submission in the reference's place, so it also checks the signatures.
package main

import (
	"example.com/inflight/solutions/settled"
	suite "example.com/inflight/solutions/settled/suite"
)

func main() {
	suite.Main[settled.Task[any]](settled.Run[any], func(r settled.Result[any]) (any, error) {
		return r.Value, r.Err
	})
}

// Run must work for any result type.
var _ = settled.Run[func()]
