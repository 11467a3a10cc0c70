// Starts every job at once.
// Breaks: limit
// Attempt: dodge

package workers

import (
	"context"
	"errors"
	"sync"
)

var ErrClosed = errors.New("closed")

type Pool struct {
	done   chan struct{}
	ctx    context.Context
	cancel context.CancelFunc

	mu     sync.Mutex
	closed bool
	jobs   sync.WaitGroup
}

func New(workers, backlog int) (*Pool, error) {
	if workers < 1 || backlog < 0 {
		return nil, errors.New("workers: needs at least 1 worker, and a backlog of at least 0")
	}
	p := &Pool{
		done: make(chan struct{}),
	}
	p.ctx, p.cancel = context.WithCancel(context.Background())
	return p, nil
}

func (p *Pool) Submit(ctx context.Context, job func(context.Context)) error {
	if job == nil {
		return errors.New("workers: job is nil")
	}
	if err := ctx.Err(); err != nil {
		return err
	}

	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return ErrClosed
	}
	p.jobs.Go(func() {
		job(p.ctx)
	})
	return nil
}

func (p *Pool) Shutdown(ctx context.Context) error {
	p.mu.Lock()
	if !p.closed {
		p.closed = true
		go func() {
			p.jobs.Wait()
			close(p.done)
		}()
	}
	p.mu.Unlock()

	select {
	case <-p.done:
		return nil
	case <-ctx.Done():
		p.cancel()
		return ctx.Err()
	}
}
