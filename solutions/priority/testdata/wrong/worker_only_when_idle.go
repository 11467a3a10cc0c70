// A worker is started only when none is running, so the other slots are never used.
// Breaks: keeps-busy
// Attempt: dodge
package priority

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
)

type job struct {
	ctx      context.Context
	fn       func(context.Context) error
	reply    chan error
	priority int
}

type Queue struct {
	mu    sync.Mutex
	limit int
	spare int
	jobs  []*job
}

func New(limit int) (*Queue, error) {
	if limit < 1 {
		return nil, errors.New("limit must be at least 1")
	}
	return &Queue{limit: limit, spare: limit}, nil
}

func (q *Queue) Do(ctx context.Context, priority int, fn func(context.Context) error) error {
	j := &job{ctx: ctx, fn: fn, reply: make(chan error, 1), priority: priority}
	q.submit(j)
	stop := context.AfterFunc(ctx, func() { q.withdraw(j) })
	defer stop()
	return <-j.reply
}

func (q *Queue) submit(j *job) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.jobs = append(q.jobs, j)
	if q.spare == q.limit {
		q.spare--
		go q.work()
	}
}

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

func (q *Queue) take() *job {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.jobs) == 0 {
		q.spare++
		return nil
	}
	j := slices.MaxFunc(q.jobs, func(a, b *job) int { return cmp.Compare(a.priority, b.priority) })
	i := slices.Index(q.jobs, j)
	q.jobs = slices.Delete(q.jobs, i, i+1)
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
