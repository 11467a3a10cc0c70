// The first in line sleeps on a sync.Cond over the read side of an RWMutex, and a timer, a change
// of rate or a context.AfterFunc wakes it.

package adaptive

import (
	"context"
	"errors"
	"math"
	"sync"
	"time"
)

var ErrThrottled = errors.New("throttled")

type Config struct {
	Initial, Min, Max float64
}

type Limiter struct {
	cfg  Config
	gate chan struct{} // guards last
	last time.Time

	mu      sync.RWMutex
	changed *sync.Cond // on the read side of mu
	rate    float64
	streaks streaks
}

func New(cfg Config) (*Limiter, error) {
	if !(0 < cfg.Min && cfg.Min <= cfg.Initial && cfg.Initial <= cfg.Max) || math.IsInf(cfg.Max, 0) {
		return nil, errors.New("rates must be finite, with 0 < Min <= Initial <= Max")
	}
	l := &Limiter{cfg: cfg, gate: make(chan struct{}, 1), rate: cfg.Initial}
	l.changed = sync.NewCond(l.mu.RLocker())
	return l, nil
}

func (l *Limiter) Do(ctx context.Context, fn func(context.Context) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	halvings, err := l.pace(ctx)
	if err != nil {
		return err
	}
	err = fn(ctx)

	l.mu.Lock()
	defer l.mu.Unlock()
	if factor := l.streaks.count(err, halvings); factor != 1 {
		l.rate = l.clamp(l.rate * factor)
		l.changed.Broadcast()
	}
	return err
}

func (l *Limiter) Rate() float64 {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return l.rate
}

// pace waits for the next turn, takes it, and returns the number of halvings so far.
func (l *Limiter) pace(ctx context.Context) (int, error) {
	select {
	case l.gate <- struct{}{}:
	case <-ctx.Done():
		return 0, ctx.Err()
	}
	defer func() { <-l.gate }()
	stop := context.AfterFunc(ctx, l.wake)
	defer stop()

	l.mu.RLock()
	defer l.mu.RUnlock()
	for ctx.Err() == nil {
		d := time.Until(l.last.Add(gap(l.rate)))
		if d <= 0 {
			l.last = time.Now()
			return l.streaks.halvings, nil
		}
		t := time.AfterFunc(d, l.wake)
		l.changed.Wait()
		t.Stop()
	}
	return 0, ctx.Err()
}

// wake takes the write lock, so that it cannot fall between a sleeper's check and its Wait.
func (l *Limiter) wake() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.changed.Broadcast()
}

type streaks struct {
	successes, failures int
	halvings            int
}

// count notes the outcome of a call that started after the given number of halvings,
// and returns the factor by which the rate changes.
func (s *streaks) count(err error, halvings int) float64 {
	switch {
	case err == nil:
		s.failures = 0
		if s.successes++; s.successes == 10 {
			s.successes = 0
			return 1.1
		}
	case errors.Is(err, ErrThrottled):
		s.successes, s.failures = 0, 0
		if halvings == s.halvings {
			s.halvings++
			return 0.5
		}
	default:
		s.successes = 0
		if s.failures++; s.failures == 3 {
			s.failures = 0
			return 0.8
		}
	}
	return 1
}

func (l *Limiter) clamp(rate float64) float64 {
	return min(max(rate, l.cfg.Min), l.cfg.Max)
}

// gap returns the time between two turns, rounded up.
func gap(perSecond float64) time.Duration {
	return time.Duration(min(math.Ceil(1e9/perSecond), 1<<61))
}
