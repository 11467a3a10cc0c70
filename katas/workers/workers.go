// Package workers runs jobs in the background, and shuts down gracefully. README.md has the rules.
package workers

import (
	"context"
	"errors"
)

// ErrClosed is the error of Submit once Shutdown has been called.
var ErrClosed = errors.New("closed")

// A Pool runs the jobs that it has accepted, a few at a time. It is safe for concurrent use.
type Pool struct{}

// New returns a Pool that runs at most workers jobs at once, and accepts backlog more.
// It returns an error if workers is below 1, or backlog is negative.
func New(workers, backlog int) (*Pool, error) {
	panic("not implemented")
}

// Submit waits for room and hands job to the pool. If it returns an error, job never runs.
// ctx governs only that wait.
func (p *Pool) Submit(ctx context.Context, job func(context.Context)) error {
	panic("not implemented")
}

// Shutdown refuses further jobs, and waits for the accepted ones to finish.
// If ctx ends first, it cancels the jobs' context and returns ctx.Err() without waiting.
func (p *Pool) Shutdown(ctx context.Context) error {
	panic("not implemented")
}
