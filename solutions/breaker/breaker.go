// Package breaker stops calling a service that keeps failing, and tries it again after a while.
package breaker

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"
)

// ErrOpen is what Do returns for a call that it does not let in.
var ErrOpen = errors.New("open")

// A Breaker is a circuit breaker. It is safe for concurrent use.
type Breaker struct {
	threshold int
	cooldown  time.Duration

	mu       sync.Mutex
	failures int       // in a row; it is open while they are at least threshold
	openings int       // a call's outcome counts only if this is as the call found it
	probeAt  time.Time // while open, when the cooldown ends
	probing  bool
}

type outcome int

const (
	failure outcome = iota
	success
	abandoned // by its caller, which says nothing of the service
)

// New returns a closed Breaker, which threshold failures in a row open for cooldown.
func New(threshold int, cooldown time.Duration) (*Breaker, error) {
	if threshold < 1 {
		return nil, fmt.Errorf("breaker: threshold is %d, must be at least 1", threshold)
	}
	if cooldown <= 0 {
		return nil, fmt.Errorf("breaker: cooldown is %v, must be positive", cooldown)
	}
	return &Breaker{threshold: threshold, cooldown: cooldown}, nil
}

// Do runs fn and returns its error, unless the breaker is open.
func (b *Breaker) Do(ctx context.Context, fn func(context.Context) error) error {
	if fn == nil {
		return errors.New("breaker: fn is nil")
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	openings, ok := b.admit()
	if !ok {
		return ErrOpen
	}

	result := failure // which stands if fn panics
	defer func() { b.record(openings, result) }()
	err := fn(ctx)
	if err == nil {
		result = success
	} else if ctx.Err() != nil {
		result = abandoned
	}
	return err
}

// admit decides whether a call may run, and tells it how often the breaker has opened.
func (b *Breaker) admit() (openings int, ok bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.failures >= b.threshold {
		if b.probing || time.Now().Before(b.probeAt) {
			return 0, false
		}
		b.probing = true
	}
	return b.openings, true
}

func (b *Breaker) record(openings int, result outcome) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if openings != b.openings {
		return
	}
	b.probing = false // while it is open, only the probe gets this far
	switch result {
	case success:
		b.failures = 0
	case failure:
		b.failures++
		if b.failures >= b.threshold {
			b.openings++
			b.probeAt = time.Now().Add(b.cooldown)
		}
	}
}
