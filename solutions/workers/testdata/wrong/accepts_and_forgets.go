// Accepts every job, and runs none.
// Breaks: once
// Attempt: nothing

package workers

import (
	"context"
	"errors"
)

var ErrClosed = errors.New("closed")

type Pool struct{}

func New(workers, backlog int) (*Pool, error) {
	if workers < 1 || backlog < 0 {
		return nil, errors.New("workers: needs at least 1 worker, and a backlog of at least 0")
	}
	return &Pool{}, nil
}

func (p *Pool) Submit(ctx context.Context, job func(context.Context)) error {
	if job == nil {
		return errors.New("workers: job is nil")
	}
	return nil
}

func (p *Pool) Shutdown(context.Context) error { return nil }
