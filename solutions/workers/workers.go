// Package workers runs jobs in the background on a fixed number of workers, and shuts down gracefully.
package workers

import (
	"context"
	"errors"
	"fmt"
	"sync"
)

// ErrClosed is the error of Submit once Shutdown has been called.
var ErrClosed = errors.New("closed")

// A Pool runs the jobs that it has accepted, a few at a time. It is safe for concurrent use.
type Pool struct {
	places  chan struct{} // holds a token for each unfinished job
	closing chan struct{} // closed by the first Shutdown, to wake the callers who wait for a place
	drained chan struct{} // closed when the last worker has left
	abort   context.CancelFunc

	// mu keeps a send on jobs apart from its close. Nobody waits while holding it.
	mu     sync.Mutex
	closed bool
	jobs   chan func(context.Context)
}

// New returns a Pool that runs at most workers jobs at once, and accepts backlog more.
func New(workers, backlog int) (*Pool, error) {
	if workers < 1 {
		return nil, fmt.Errorf("workers: %d workers, must be at least 1", workers)
	}
	if backlog < 0 {
		return nil, fmt.Errorf("workers: backlog is %d, must not be negative", backlog)
	}
	// The jobs outlive the calls that bring them, so their context is the pool's own.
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

// Submit waits for room and hands job to the pool. If it returns an error, job never runs.
// ctx governs only that wait.
func (p *Pool) Submit(ctx context.Context, job func(context.Context)) error {
	if job == nil {
		return errors.New("workers: job is nil")
	}
	// With room to spare, the select might not choose a context that has already ended.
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
		return ErrClosed // the place is of no use to anyone now
	}
	p.jobs <- job // never blocks: there is as much room here as there are places
	return nil
}

// Shutdown refuses further jobs, and waits for the accepted ones to finish.
// If ctx ends first, it cancels the jobs' context and returns ctx.Err() without waiting.
func (p *Pool) Shutdown(ctx context.Context) error {
	p.mu.Lock()
	if !p.closed {
		p.closed = true
		close(p.closing)
		close(p.jobs) // the workers still receive what is in it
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
