// Breaks: keeps-busy
// A worker finds the queue empty, unlocks, and only then counts itself out. One worker, backlog 1: a job submitted
// in that gap is queued with nobody left to run it.
package workers

import (
	"context"
	"errors"
	"slices"
	"sync"
)

// ErrClosed reports that the pool has been shut down.
var ErrClosed = errors.New("closed")

// Pool runs jobs in the background.
type Pool struct {
	ctx     context.Context // The context of every job.
	abort   context.CancelFunc
	workers int
	backlog int
	drained chan struct{}

	mu      sync.Mutex
	changed sync.Cond
	queue   []func(context.Context)
	running int
	closed  bool
}

// New returns a pool that runs workers jobs at a time and queues backlog more.
func New(workers, backlog int) (*Pool, error) {
	if workers < 1 || backlog < 0 {
		return nil, errors.New("workers: need at least one worker and a backlog of zero or more")
	}
	p := &Pool{workers: workers, backlog: backlog, drained: make(chan struct{})}
	p.changed.L = &p.mu
	p.ctx, p.abort = context.WithCancel(context.Background())
	return p, nil
}

// Submit waits until the pool accepts job.
func (p *Pool) Submit(ctx context.Context, job func(context.Context)) error {
	if job == nil {
		return errors.New("workers: nil job")
	}
	stop := context.AfterFunc(ctx, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.changed.Broadcast()
	})
	defer stop()
	p.mu.Lock()
	defer p.mu.Unlock()
	for {
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case p.closed:
			return ErrClosed
		case p.running < p.workers:
			p.running++
			go p.work(job)
			return nil
		case len(p.queue) < p.backlog:
			p.queue = append(p.queue, job)
			return nil
		}
		p.changed.Wait()
	}
}

// Shutdown closes the pool and waits for its jobs. If ctx ends first, it cancels them.
func (p *Pool) Shutdown(ctx context.Context) error {
	p.mu.Lock()
	if !p.closed {
		p.closed = true
		p.changed.Broadcast()
		if p.running == 0 {
			close(p.drained)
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

func (p *Pool) work(job func(context.Context)) {
	defer p.retire()
	for job != nil {
		job(p.ctx)
		job = p.next()
	}
}

// next returns the newest queued job, or nil if the worker should leave.
func (p *Pool) next() func(context.Context) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.changed.Broadcast()
	if p.ctx.Err() != nil {
		p.queue = nil
	}
	if n := len(p.queue); n > 0 {
		job := p.queue[n-1]
		p.queue = slices.Delete(p.queue, n-1, n)
		return job
	}
	return nil
}

func (p *Pool) retire() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.running--
	p.changed.Broadcast()
	if p.closed && p.running == 0 {
		close(p.drained)
	}
}
