// Breaks: deadline
// Only the Shutdown that closed the pool cancels the jobs. Start a patient Shutdown and then one with a deadline:
// the second returns its error, but the running job's context stays live.
package workers

import (
	"context"
	"errors"
	"sync"
)

// ErrClosed reports that the pool has been shut down.
var ErrClosed = errors.New("closed")

// Pool runs jobs in the background.
type Pool struct {
	ctx     context.Context // The context of every job.
	abort   context.CancelFunc
	places  chan struct{} // One element for each unfinished job.
	jobs    chan func(context.Context)
	closing chan struct{}
	drained chan struct{}

	mu     sync.Mutex
	closed bool
}

// New returns a pool that runs workers jobs at a time and queues backlog more.
func New(workers, backlog int) (*Pool, error) {
	if workers < 1 || backlog < 0 {
		return nil, errors.New("workers: need at least one worker and a backlog of zero or more")
	}
	p := &Pool{
		places:  make(chan struct{}, workers+backlog),
		jobs:    make(chan func(context.Context), workers+backlog),
		closing: make(chan struct{}),
		drained: make(chan struct{}),
	}
	p.ctx, p.abort = context.WithCancel(context.Background())
	var wg sync.WaitGroup
	for range workers {
		wg.Go(p.work)
	}
	go func() {
		wg.Wait()
		close(p.drained)
	}()
	return p, nil
}

// Submit waits until the pool accepts job.
func (p *Pool) Submit(ctx context.Context, job func(context.Context)) error {
	if job == nil {
		return errors.New("workers: nil job")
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
		<-p.places
		return ErrClosed
	}
	p.jobs <- job
	return nil
}

// Shutdown closes the pool and waits for its jobs. If ctx ends first, it cancels them.
func (p *Pool) Shutdown(ctx context.Context) error {
	p.mu.Lock()
	first := !p.closed
	if first {
		p.closed = true
		close(p.closing)
		close(p.jobs)
	}
	p.mu.Unlock()
	select {
	case <-p.drained:
		return nil
	case <-ctx.Done():
		if first {
			p.abort()
		}
		return ctx.Err()
	}
}

func (p *Pool) work() {
	for job := range p.jobs {
		job(p.ctx)
		<-p.places
	}
}
