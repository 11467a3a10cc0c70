// A mutex guards the state, and the clock is read only when needed. Each call carries the number of openings so far,
// which tells a stale outcome from a fresh one.
package breaker

import (
	"context"
	"errors"
	"sync"
	"time"
)

// ErrOpen reports that the breaker refused a call.
var ErrOpen = errors.New("open")

// Breaker stops calls to something that keeps failing.
type Breaker struct {
	threshold int
	cooldown  time.Duration

	mu       sync.Mutex
	epoch    uint64 // How often it has opened.
	failures int
	open     bool
	probing  bool
	openedAt time.Time
}

// New returns a closed breaker.
func New(threshold int, cooldown time.Duration) (*Breaker, error) {
	if threshold < 1 || cooldown <= 0 {
		return nil, errors.New("breaker: threshold and cooldown must be positive")
	}
	return &Breaker{threshold: threshold, cooldown: cooldown}, nil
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
	v := failure // Stands if fn panics.
	defer func() { b.record(epoch, v) }()
	err := fn(ctx)
	if err == nil {
		v = success
	} else if ctx.Err() != nil {
		v = neutral
	}
	return err
}

type verdict int

const (
	failure verdict = iota
	success
	neutral
)

func (b *Breaker) admit() (uint64, bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.open {
		if b.probing || time.Since(b.openedAt) < b.cooldown {
			return 0, false
		}
		b.probing = true
	}
	return b.epoch, true
}

func (b *Breaker) record(epoch uint64, v verdict) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if epoch != b.epoch {
		return
	}
	b.probing = false
	switch v {
	case success:
		b.open, b.failures = false, 0
	case failure:
		b.failures++
		if b.open || b.failures >= b.threshold {
			b.open, b.openedAt = true, time.Now()
			b.epoch++
		}
	}
}
