// No mutex: a timer puts one permit back after the gap in force at each start, and outcomes
// swap in a new immutable state with compare-and-swap.
// Choose: Swap an immutable state when Rate is read often, and you want the policy as a pure function.

package adaptive

import (
	"context"
	"errors"
	"math"
	"sync/atomic"
	"time"
)

var ErrThrottled = errors.New("throttled")

type Config struct {
	Initial, Min, Max float64
}

type Limiter struct {
	cfg    Config
	permit chan struct{}
	state  atomic.Pointer[state]
}

type state struct {
	rate                      float64
	successes, failures, cuts int
}

func New(cfg Config) (*Limiter, error) {
	for _, r := range []float64{cfg.Initial, cfg.Min, cfg.Max} {
		if !(r > 0) || math.IsInf(r, 1) {
			return nil, errors.New("rates must be finite and above zero")
		}
	}
	if cfg.Initial < cfg.Min || cfg.Initial > cfg.Max {
		return nil, errors.New("the initial rate must be between Min and Max")
	}
	l := &Limiter{cfg: cfg, permit: make(chan struct{}, 1)}
	l.state.Store(&state{rate: cfg.Initial})
	l.permit <- struct{}{}
	return l, nil
}

func (l *Limiter) Do(ctx context.Context, fn func(context.Context) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case <-l.permit:
	case <-ctx.Done():
		return ctx.Err()
	}
	atStart := l.state.Load()
	time.AfterFunc(gap(atStart.rate), func() { l.permit <- struct{}{} })

	err := fn(ctx)
	for {
		old := l.state.Load()
		if l.state.CompareAndSwap(old, l.after(old, err, atStart.cuts)) {
			return err
		}
	}
}

func (l *Limiter) Rate() float64 {
	return l.state.Load().rate
}

func (l *Limiter) after(old *state, err error, cutsAtStart int) *state {
	next := &state{rate: old.rate, cuts: old.cuts}
	switch {
	case err == nil && old.successes < 9:
		next.successes = old.successes + 1
	case err == nil:
		next.rate = min(old.rate+old.rate/10, l.cfg.Max)
	case errors.Is(err, ErrThrottled):
		if cutsAtStart == old.cuts {
			next.rate, next.cuts = max(old.rate/2, l.cfg.Min), old.cuts+1
		}
	case old.failures < 2:
		next.failures = old.failures + 1
	default:
		next.rate = max(old.rate*4/5, l.cfg.Min)
	}
	return next
}

func gap(perSecond float64) time.Duration {
	return time.Duration(float64(time.Second) / perSecond)
}
