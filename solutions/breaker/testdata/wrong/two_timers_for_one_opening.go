// A failure is found current in one critical section and counted in the next. Two can then both open the
// breaker, and the second timer frees the place of a running probe.
// Breaks: probe
package breaker

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"
)

var ErrOpen = errors.New("open")

type state int

const (
	closed state = iota
	open
	halfOpen
	probing
)

type Breaker struct {
	threshold int
	cooldown  time.Duration

	mu         sync.Mutex
	state      state
	generation int
	failures   int
}

func New(threshold int, cooldown time.Duration) (*Breaker, error) {
	if threshold < 1 || cooldown <= 0 {
		return nil, fmt.Errorf("breaker: threshold %d and cooldown %v must both be positive", threshold, cooldown)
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
	generation, err := b.enter()
	if err != nil {
		return err
	}
	err = call(ctx, fn)
	b.leave(generation, err, ctx.Err() != nil)
	return err
}

func call(ctx context.Context, fn func(context.Context) error) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("breaker: fn panicked: %v", r)
		}
	}()
	return fn(ctx)
}

func (b *Breaker) enter() (generation int, err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch b.state {
	case open, probing:
		return 0, ErrOpen
	case halfOpen:
		b.become(probing)
	}
	return b.generation, nil
}

func (b *Breaker) leave(generation int, err error, cancelled bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if generation != b.generation {
		return
	}
	switch {
	case err == nil && b.state == probing:
		b.become(closed)
	case err == nil:
		b.failures = 0
	case cancelled:
		if b.state == probing {
			b.become(halfOpen)
		}
	default:
		b.mu.Unlock()
		b.mu.Lock()
		b.failures++
		if b.state == probing || b.failures == b.threshold {
			b.trip()
		}
	}
}

func (b *Breaker) trip() {
	b.become(open)
	time.AfterFunc(b.cooldown, func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.become(halfOpen)
	})
}

func (b *Breaker) become(s state) {
	b.state, b.failures = s, 0
	b.generation++
}
