// Timer callbacks and ending tries drive a state machine under a mutex. Each try has its own context, and the
// winner's stays live.
//
// Choose: Use this when the winning value, such as a response body, needs its context after First returns.
package hedge

import (
	"context"
	"errors"
	"sync"
	"time"
)

// Try is one way to get the value.
type Try[T any] func(ctx context.Context) (T, error)

// First starts the tries delay apart and returns the earliest success.
func First[T any](ctx context.Context, delay time.Duration, tries []Try[T]) (T, error) {
	var zero T
	if len(tries) == 0 || delay < 0 {
		return zero, errors.New("hedge: need at least one try and a delay of zero or more")
	}
	if err := ctx.Err(); err != nil {
		return zero, err
	}
	r := &race[T]{ctx: ctx, delay: delay, tries: tries, done: make(chan struct{})}
	stop := context.AfterFunc(ctx, func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.finish(-1, zero, ctx.Err())
	})
	defer stop()
	r.due(0)
	<-r.done
	return r.value, r.err
}

type race[T any] struct {
	ctx   context.Context
	delay time.Duration
	tries []Try[T]
	done  chan struct{}

	mu      sync.Mutex
	cancels []context.CancelFunc // One for each try that has started.
	timer   *time.Timer
	errs    []error
	over    bool
	value   T
	err     error
}

// due starts try i, unless a failure has already started it.
func (r *race[T]) due(i int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if i == len(r.cancels) {
		r.start()
	}
}

func (r *race[T]) start() {
	i := len(r.cancels)
	if r.over || i == len(r.tries) || r.ctx.Err() != nil {
		return
	}
	ctx, cancel := context.WithCancel(r.ctx)
	r.cancels = append(r.cancels, cancel)
	if r.timer != nil {
		r.timer.Stop()
	}
	r.timer = time.AfterFunc(r.delay, func() { r.due(i + 1) })
	go r.run(ctx, i, r.tries[i])
}

func (r *race[T]) run(ctx context.Context, i int, try Try[T]) {
	v, err := try(ctx)
	r.mu.Lock()
	defer r.mu.Unlock()
	if err == nil {
		r.finish(i, v, nil)
		return
	}
	if r.errs = append(r.errs, err); len(r.errs) == len(r.tries) {
		r.finish(-1, v, errors.Join(r.errs...))
	}
	r.start()
}

func (r *race[T]) finish(winner int, v T, err error) {
	if r.over {
		return
	}
	r.over, r.value, r.err = true, v, err
	if r.timer != nil {
		r.timer.Stop()
	}
	for i, cancel := range r.cancels {
		if i != winner {
			cancel()
		}
	}
	close(r.done)
}
