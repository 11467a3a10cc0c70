// Deals the jobs out in turn, so one can wait behind a slow job while another worker is free.
// Breaks: keeps-busy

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
	jobs   []chan func(context.Context)
	turn   int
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
		closing: make(chan struct{}),
		drained: make(chan struct{}),
		abort:   abort,
	}
	var wg sync.WaitGroup
	for range workers {
		jobs := make(chan func(context.Context), 1+backlog+min(workers, 200))
		p.jobs = append(p.jobs, jobs)
		wg.Go(func() {
			for job := range jobs {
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
	p.jobs[p.turn%len(p.jobs)] <- job
	p.turn++
	return nil
}

func (p *Pool) Shutdown(ctx context.Context) error {
	p.mu.Lock()
	if !p.closed {
		p.closed = true
		close(p.closing)
		for _, jobs := range p.jobs {
			close(jobs)
		}
	}
	p.mu.Unlock()

	select {
	case <-p.drained:
		return nil
	case <-ctx.Done():
		p.abort()
		return ctx.Err()
	}
}
