// The state is kept at package level, and New resets it.
// Breaks: isolated
package breaker

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"
)

var ErrOpen = errors.New("open")

type Breaker struct {
	threshold int
	cooldown  time.Duration
}

var current atomic.Pointer[snapshot]

type snapshot struct {
	openings, failures int
	open, probing      bool
	until              time.Time
}

func New(threshold int, cooldown time.Duration) (*Breaker, error) {
	if threshold < 1 || cooldown <= 0 {
		return nil, fmt.Errorf("breaker: threshold %d and cooldown %v must both be positive", threshold, cooldown)
	}
	b := &Breaker{threshold: threshold, cooldown: cooldown}
	current.Store(&snapshot{})
	return b, nil
}

func (b *Breaker) Do(ctx context.Context, fn func(context.Context) error) error {
	if fn == nil {
		return errors.New("breaker: fn is nil")
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	now := time.Now()
	found := b.update(func(s snapshot) snapshot {
		if s.open && s.admits(now) {
			s.probing = true
		}
		return s
	})
	if !found.admits(now) {
		return ErrOpen
	}

	apply := b.failed
	defer b.update(func(s snapshot) snapshot {
		if s.openings != found.openings {
			return s
		}
		return apply(s)
	})
	err := fn(ctx)
	if err == nil {
		apply = succeeded
	} else if ctx.Err() != nil {
		apply = abandoned
	}
	return err
}

func (b *Breaker) update(change func(snapshot) snapshot) snapshot {
	for {
		old := current.Load()
		if next := change(*old); next == *old || current.CompareAndSwap(old, &next) {
			return *old
		}
	}
}

func (s snapshot) admits(now time.Time) bool { return !s.open || !s.probing && !now.Before(s.until) }

func succeeded(s snapshot) snapshot { return snapshot{openings: s.openings} }

func abandoned(s snapshot) snapshot {
	s.probing = false
	return s
}

func (b *Breaker) failed(s snapshot) snapshot {
	if s.failures++; s.open || s.failures == b.threshold {
		return snapshot{openings: s.openings + 1, open: true, until: time.Now().Add(b.cooldown)}
	}
	return s
}
