// Workers start when jobs arrive and retire when none is left. fn runs on a worker, and its
// panic comes back as an error.
// Choose: Use workers when fn should run apart from its caller, such as on a connection that a worker owns.

package queue

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
)

type job struct {
	ctx   context.Context
	fn    func(context.Context) error
	reply chan error
}

type Queue struct {
	mu    sync.Mutex
	spare int // workers that may still be started
	jobs  []*job
}

func New(limit int) (*Queue, error) {
	if limit < 1 {
		return nil, errors.New("limit must be at least 1")
	}
	return &Queue{spare: limit}, nil
}

func (q *Queue) Do(ctx context.Context, fn func(context.Context) error) error {
	j := &job{ctx: ctx, fn: fn, reply: make(chan error, 1)}
	q.submit(j)
	stop := context.AfterFunc(ctx, func() { q.withdraw(j) })
	defer stop()
	return <-j.reply
}

func (q *Queue) submit(j *job) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.jobs = append(q.jobs, j)
	if q.spare > 0 {
		q.spare--
		go q.work()
	}
}

// withdraw answers j unless a worker already has it.
func (q *Queue) withdraw(j *job) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if i := slices.Index(q.jobs, j); i >= 0 {
		q.jobs = slices.Delete(q.jobs, i, i+1)
		j.reply <- j.ctx.Err()
	}
}

func (q *Queue) work() {
	for j := q.take(); j != nil; j = q.take() {
		err := j.ctx.Err()
		if err == nil {
			err = call(j.ctx, j.fn)
		}
		j.reply <- err
	}
}

// take returns the next job, or retires the worker if there is none.
func (q *Queue) take() *job {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.jobs) == 0 {
		q.spare++
		return nil
	}
	j := q.jobs[0]
	q.jobs = q.jobs[1:]
	return j
}

func call(ctx context.Context, fn func(context.Context) error) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("fn panicked: %v", r)
		}
	}()
	return fn(ctx)
}
