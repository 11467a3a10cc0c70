// Breaks: trip
// An outcome whose compare-and-swap loses is thrown away. Threshold 2: two failures that end in one instant can
// count as one, and the breaker stays closed.
package breaker

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"
)

// ErrOpen reports that the breaker refused a call.
var ErrOpen = errors.New("open")

// Breaker stops calls to something that keeps failing.
type Breaker struct {
	threshold int
	cooldown  time.Duration
	state     atomic.Pointer[state]
}

// A state is never changed once it has been stored.
type state struct {
	epoch    uint64
	failures int
	open     bool
	probing  bool
	until    time.Time
}

// New returns a closed breaker.
func New(threshold int, cooldown time.Duration) (*Breaker, error) {
	if threshold < 1 || cooldown <= 0 {
		return nil, errors.New("breaker: threshold and cooldown must be positive")
	}
	b := &Breaker{threshold: threshold, cooldown: cooldown}
	b.state.Store(&state{})
	return b, nil
}

// Do runs fn unless the breaker is open.
func (b *Breaker) Do(ctx context.Context, fn func(context.Context) error) error {
	if fn == nil {
		return errors.New("breaker: nil function")
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	epoch, ok := b.admit()
	if !ok {
		return ErrOpen
	}
	panicked, err := call(ctx, fn)
	failed := panicked || (err != nil && ctx.Err() == nil)
	old := b.state.Load()
	if old.epoch != epoch {
		return err
	}
	next := *old
	next.probing = false
	switch {
	case err == nil:
		next = state{epoch: epoch}
	case failed && (old.open || old.failures+1 >= b.threshold):
		next = state{epoch: epoch + 1, open: true, until: time.Now().Add(b.cooldown)}
	case failed:
		next.failures++
	}
	if next != *old {
		b.state.CompareAndSwap(old, &next)
	}
	return err
}

func (b *Breaker) admit() (uint64, bool) {
	for {
		old := b.state.Load()
		if !old.open {
			return old.epoch, true
		}
		if old.probing || !time.Now().After(old.until) {
			return 0, false
		}
		next := *old
		next.probing = true
		if b.state.CompareAndSwap(old, &next) {
			return old.epoch, true
		}
	}
}

func call(ctx context.Context, fn func(context.Context) error) (panicked bool, err error) {
	defer func() {
		if r := recover(); r != nil {
			panicked, err = true, fmt.Errorf("breaker: panic: %v", r)
		}
	}()
	return false, fn(ctx)
}
