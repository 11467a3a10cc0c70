// A Shutdown that finds the pool closed returns nil without waiting.
// Breaks: drain

package workers

import (
	"context"
	"errors"
	"fmt"
	"sync"
)

var ErrClosed = errors.New("closed")

type Pool struct {
	places  chan struct{}
	closing chan struct{}
	drained chan struct{}
	abort   context.CancelFunc

	mu     sync.Mutex
	closed bool
	jobs   chan func(context.Context)
}

func New(workers, backlog int) (*Pool, error) {
	if workers < 1 {
		return nil, fmt.Errorf("workers: %d workers, must be at least 1", workers)
	}
	if backlog < 0 {
		return nil, fmt.Errorf("workers: backlog is %d, must not be negative", backlog)
	}
	ctx, abort := context.WithCancel(context.Background())
	p := &Pool{
		places:  make(chan struct{}, workers+backlog),
		jobs:    make(chan func(context.Context), workers+backlog),
		closing: make(chan struct{}),
		drained: make(chan struct{}),
		abort:   abort,
	}
	var wg sync.WaitGroup
	for range workers {
		wg.Go(func() {
			for job := range p.jobs {
				job(ctx)
				<-p.places
			}
		})
	}
	go func() {
		wg.Wait()
		close(p.drained)
	}()
	return p, nil
}

func (p *Pool) Submit(ctx context.Context, job func(context.Context)) error {
	if job == nil {
		return errors.New("workers: job is nil")
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case p.places <- struct{}{}:
	case <-p.closing:
		return ErrClosed
	case <-ctx.Done():
		return ctx.Err()
	}

	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return ErrClosed
	}
	p.jobs <- job
	return nil
}

func (p *Pool) Shutdown(ctx context.Context) error {
	p.mu.Lock()
	if p.closed {
		p.mu.Unlock()
		return nil
	}
	p.closed = true
	close(p.closing)
	close(p.jobs)
	p.mu.Unlock()

	select {
	case <-p.drained:
		return nil
	case <-ctx.Done():
		p.abort()
		return ctx.Err()
	}
}
