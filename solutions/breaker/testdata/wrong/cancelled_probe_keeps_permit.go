// Breaks: cancel
// A cancelled probe changes nothing, so its permit is never issued again. Trip the breaker, wait, cancel the probe,
// and every later call gets ErrOpen.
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

	mu     sync.Mutex
	spell  *spell // Nil unless the breaker is closed.
	permit bool   // Whether the next call may be the probe.
}

// A spell lasts from one closing to the next opening.
type spell struct {
	failures int
}

// New returns a closed breaker.
func New(threshold int, cooldown time.Duration) (*Breaker, error) {
	if threshold < 1 || cooldown <= 0 {
		return nil, errors.New("breaker: threshold and cooldown must be positive")
	}
	return &Breaker{threshold: threshold, cooldown: cooldown, spell: &spell{}}, nil
}

// Do runs fn unless the breaker is open.
func (b *Breaker) Do(ctx context.Context, fn func(context.Context) error) error {
	if fn == nil {
		return errors.New("breaker: nil function")
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	b.mu.Lock()
	s, probe := b.spell, b.permit
	b.permit = false
	b.mu.Unlock()
	if s == nil && !probe {
		return ErrOpen
	}
	v := failure // Stands if fn panics.
	defer func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		if probe {
			b.endProbe(v)
		} else if s == b.spell {
			b.endCall(v)
		}
	}()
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

func (b *Breaker) endProbe(v verdict) {
	switch v {
	case success:
		b.spell = &spell{}
	case failure:
		b.trip()
	}
}

func (b *Breaker) endCall(v verdict) {
	switch v {
	case success:
		b.spell.failures = 0
	case failure:
		if b.spell.failures++; b.spell.failures == b.threshold {
			b.trip()
		}
	}
}

func (b *Breaker) trip() {
	b.spell = nil
	time.AfterFunc(b.cooldown, func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.permit = true
	})
}
