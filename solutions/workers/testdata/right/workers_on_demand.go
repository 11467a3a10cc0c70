// All state is under one mutex. A worker is started for a job, and leaves when the queue is empty.
// Choose: Choose workers on demand when the pool is mostly idle, or queued jobs must be dropped at a deadline.

package workers

import (
	"context"
	"errors"
	"sync"
)

var ErrClosed = errors.New("closed")

type Pool struct {
	workers, backlog int
	ctx              context.Context
	cancel           context.CancelFunc
	drained          chan struct{}

	mu      sync.Mutex
	changed sync.Cond
	queue   []func(context.Context)
	running int
	closed  bool
}

func New(workers, backlog int) (*Pool, error) {
	if workers < 1 || backlog < 0 {
		return nil, errors.New("workers: needs at least 1 worker, and a backlog of at least 0")
	}
	p := &Pool{workers: workers, backlog: backlog, drained: make(chan struct{})}
	p.ctx, p.cancel = context.WithCancel(context.Background())
	p.changed.L = &p.mu
	return p, nil
}

func (p *Pool) Submit(ctx context.Context, job func(context.Context)) error {
	if job == nil {
		return errors.New("workers: job is nil")
	}
	// The lock keeps this wake-up from landing between a look at ctx and the wait.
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

func (p *Pool) work(job func(context.Context)) {
	for ; job != nil; job = p.next() {
		job(p.ctx)
	}
}

// next takes a queued job, or counts the worker out in the same step.
func (p *Pool) next() func(context.Context) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.changed.Broadcast()
	if len(p.queue) > 0 && p.ctx.Err() == nil {
		job := p.queue[0]
		p.queue = p.queue[1:]
		return job
	}
	if p.running--; p.running == 0 && p.closed {
		close(p.drained)
	}
	return nil
}

func (p *Pool) Shutdown(ctx context.Context) error {
	p.mu.Lock()
	if !p.closed && p.running == 0 {
		close(p.drained)
	}
	p.closed = true
	p.changed.Broadcast()
	p.mu.Unlock()

	select {
	case <-p.drained:
		return nil
	case <-ctx.Done():
		p.cancel()
		return ctx.Err()
	}
}
