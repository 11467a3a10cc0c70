// Cancels the jobs at the deadline, but then waits for them.
// Breaks: deadline

package workers

import (
	"context"
	"errors"
	"sync"
)

var ErrClosed = errors.New("closed")

type Pool struct {
	sending sync.RWMutex
	jobs    chan func(context.Context)
	once    sync.Once
	quit    chan struct{}
	done    chan struct{}
	cancel  context.CancelFunc
}

func New(workers, backlog int) (*Pool, error) {
	if workers < 1 || backlog < 0 {
		return nil, errors.New("workers: needs at least 1 worker, and a backlog of at least 0")
	}
	ctx, cancel := context.WithCancel(context.Background())
	p := &Pool{
		jobs:   make(chan func(context.Context), backlog),
		quit:   make(chan struct{}),
		done:   make(chan struct{}),
		cancel: cancel,
	}
	var wg sync.WaitGroup
	for range workers {
		wg.Go(func() {
			for job := range p.jobs {
				job(ctx)
			}
		})
	}
	go func() {
		wg.Wait()
		close(p.done)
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
	p.sending.RLock()
	defer p.sending.RUnlock()
	select {
	case <-p.quit:
		return ErrClosed
	default:
	}
	select {
	case p.jobs <- job:
		return nil
	case <-p.quit:
		return ErrClosed
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (p *Pool) Shutdown(ctx context.Context) error {
	p.once.Do(func() {
		close(p.quit)
		p.sending.Lock()
		close(p.jobs)
		p.sending.Unlock()
	})
	select {
	case <-p.done:
		return nil
	case <-ctx.Done():
		p.cancel()
		<-p.done
		return ctx.Err()
	}
}
