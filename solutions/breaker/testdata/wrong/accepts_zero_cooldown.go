// A cooldown of 0 is accepted.
// Breaks: bad-args
package breaker

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"
)

var ErrOpen = errors.New("open")

type Breaker struct {
	threshold int
	cooldown  time.Duration

	mu       sync.Mutex
	failures int
	openings int
	probeAt  time.Time
	probing  bool
}

type outcome int

const (
	failure outcome = iota
	success
	abandoned
)

func New(threshold int, cooldown time.Duration) (*Breaker, error) {
	if threshold < 1 {
		return nil, fmt.Errorf("breaker: threshold is %d, must be at least 1", threshold)
	}
	if cooldown < 0 {
		return nil, fmt.Errorf("breaker: cooldown is %v, must be positive", cooldown)
	}
	return &Breaker{threshold: threshold, cooldown: cooldown}, nil
}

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

	result := failure
	defer func() { b.record(openings, result) }()
	err := fn(ctx)
	if err == nil {
		result = success
	} else if ctx.Err() != nil {
		result = abandoned
	}
	return err
}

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
	b.probing = false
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
