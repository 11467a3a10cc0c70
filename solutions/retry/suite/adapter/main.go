// The adapter binds a solution to the suite. The grader builds it with the
// submission in the reference's place, so it also checks the signatures.
package main

import (
	"context"
	"time"

	"example.com/inflight/solutions/retry"
	suite "example.com/inflight/solutions/retry/suite"
)

func main() {
	suite.Main(suite.Solution{
		Do: func(ctx context.Context, p suite.Policy, fn func(context.Context) (any, error)) (any, error) {
			return retry.Do(ctx, retry.Policy{Attempts: p.Attempts, Base: p.Base, Max: p.Max, Jitter: p.Jitter}, fn)
		},
		Permanent: func() error { return retry.ErrPermanent },
		After:     func(delay time.Duration) error { return &retry.AfterError{Delay: delay} },
	})
}

// Do must work for any result type.
var _ func(context.Context, retry.Policy, func(context.Context) (func(), error)) (func(), error) = retry.Do[func()]
