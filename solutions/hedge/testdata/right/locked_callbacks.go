// The state is under a mutex, and tries and timers change it themselves.
// Choose: Use this when outcomes reach you as callbacks, and there is no channel to select on.

package hedge

import (
	"context"
	"errors"
	"sync"
	"time"
)

type Try[T any] func(ctx context.Context) (T, error)

// A contest has no goroutine in charge. Whichever try or timer has news takes the lock and acts on it.
type contest[T any] struct {
	ctx   context.Context
	end   context.CancelFunc
	delay time.Duration
	tries []Try[T]

	mu      sync.Mutex
	started int
	errs    []error
	won     bool
	value   T
}

func First[T any](ctx context.Context, delay time.Duration, tries []Try[T]) (T, error) {
	var zero T
	if len(tries) == 0 || delay < 0 {
		return zero, errors.New("hedge: need a try, and a delay of 0 or more")
	}
	r := &contest[T]{delay: delay, tries: tries}
	r.ctx, r.end = context.WithCancel(ctx)
	r.mu.Lock()
	r.startNext()
	r.mu.Unlock()

	<-r.ctx.Done()
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.won:
		return r.value, nil
	case ctx.Err() != nil:
		return zero, ctx.Err()
	}
	return zero, errors.Join(r.errs...)
}

// startNext needs the lock.
func (r *contest[T]) startNext() {
	if r.started == len(r.tries) || r.ctx.Err() != nil {
		return
	}
	go r.run(r.tries[r.started])
	r.started++
	started := r.started
	time.AfterFunc(r.delay, func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		// If a failure has started another try since, that one's timer is in charge.
		if r.started == started {
			r.startNext()
		}
	})
}

func (r *contest[T]) run(try Try[T]) {
	value, err := try(r.ctx)
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.won:
	case err == nil:
		r.won, r.value = true, value
		r.end()
	default:
		r.errs = append(r.errs, err)
		if len(r.errs) == len(r.tries) {
			r.end()
		}
		r.startNext()
	}
}
