// The new rate is worked out in one critical section and stored in another. An increase can
// overwrite a halving that came between the two.
// Breaks: decrease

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

	mu      sync.Mutex
	rate    float64
	streaks streaks
}

func New(cfg Config) (*Limiter, error) {
	if !(0 < cfg.Min && cfg.Min <= cfg.Initial && cfg.Initial <= cfg.Max) || math.IsInf(cfg.Max, 0) {
		return nil, errors.New("rates must be finite, with 0 < Min <= Initial <= Max")
	}
	return &Limiter{cfg: cfg, gate: make(chan struct{}, 1), rate: cfg.Initial}, nil
}

func (l *Limiter) Do(ctx context.Context, fn func(context.Context) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := l.pace(ctx); err != nil {
		return err
	}
	l.mu.Lock()
	halvings := l.streaks.halvings
	l.mu.Unlock()

	err := fn(ctx)
	l.mu.Lock()
	factor := l.streaks.count(err, halvings)
	rate := l.rate * factor
	l.mu.Unlock()
	if factor != 1 {
		l.setRate(rate)
	}
	return err
}

func (l *Limiter) setRate(rate float64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.rate = l.clamp(rate)
}

func (l *Limiter) Rate() float64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.rate
}

// pace waits for the next turn and takes it.
func (l *Limiter) pace(ctx context.Context) error {
	select {
	case l.gate <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	defer func() { <-l.gate }()
	for {
		d := time.Until(l.last.Add(gap(l.Rate())))
		if d <= 0 {
			l.last = time.Now()
			return nil
		}
		if err := sleep(ctx, d); err != nil {
			return err
		}
	}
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

// sleep waits for d to pass, or for ctx to be done.
func sleep(ctx context.Context, d time.Duration) error {
	if d <= 0 {
		return nil
	}
	t := time.NewTimer(d)
	defer t.Stop()
	select {
	case <-t.C:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
