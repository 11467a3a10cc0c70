// Each job has its own goroutine. One semaphore counts unfinished jobs and another running ones, and Shutdown drains
// the pool by acquiring all of the first.
package workers

import (
	"context"
	"errors"

	"golang.org/x/sync/semaphore"
)

// ErrClosed reports that the pool has been shut down.
var ErrClosed = errors.New("closed")

// Pool runs jobs in the background.
type Pool struct {
	ctx    context.Context // The context of every job.
	abort  context.CancelFunc
	open   context.Context // Ends when Shutdown is called.
	shut   context.CancelFunc
	total  int64
	places *semaphore.Weighted
	slots  chan struct{}
}

// New returns a pool that runs workers jobs at a time and queues backlog more.
func New(workers, backlog int) (*Pool, error) {
	if workers < 1 || backlog < 0 {
		return nil, errors.New("workers: need at least one worker and a backlog of zero or more")
	}
	p := &Pool{total: int64(workers + backlog), slots: make(chan struct{}, workers)}
	p.places = semaphore.NewWeighted(p.total)
	p.open, p.shut = context.WithCancel(context.Background())
	p.ctx, p.abort = context.WithCancel(context.Background())
	return p, nil
}

// Submit waits until the pool accepts job.
func (p *Pool) Submit(ctx context.Context, job func(context.Context)) error {
	if job == nil {
		return errors.New("workers: nil job")
	}
	wait, cancel := context.WithCancel(ctx)
	defer cancel()
	stop := context.AfterFunc(p.open, cancel)
	defer stop()
	if p.places.Acquire(wait, 1) != nil {
		if err := ctx.Err(); err != nil {
			return err
		}
		return ErrClosed
	}
	if p.open.Err() != nil {
		p.places.Release(1)
		return ErrClosed
	}
	go func() {
		defer p.places.Release(1)
		select {
		case p.slots <- struct{}{}:
			job(p.ctx)
			<-p.slots
		case <-p.ctx.Done():
		}
	}()
	return nil
}

// Shutdown closes the pool and waits for its jobs. If ctx ends first, it cancels them.
func (p *Pool) Shutdown(ctx context.Context) error {
	p.shut()
	if err := p.places.Acquire(ctx, p.total); err != nil {
		p.abort()
		return err
	}
	p.places.Release(p.total)
	return nil
}
