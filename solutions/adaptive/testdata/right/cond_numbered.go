// A sync.Cond wakes every waiter when a start is due, in no fixed order. Calls are numbered
// to tell which began before a halving, and fn gets a derived context.
// Choose: Use a sync.Cond when one lock should guard both pace and policy, and few callers wait.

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
	cfg Config

	mu           sync.Mutex
	cond         *sync.Cond
	alarm        *time.Timer
	last         time.Time
	rate         float64
	streak       int // successes count up, failures down
	started      int
	startedAtCut int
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
	l := &Limiter{cfg: cfg, rate: cfg.Initial}
	l.cond = sync.NewCond(&l.mu)
	l.alarm = time.AfterFunc(time.Hour, l.wake)
	l.alarm.Stop()
	return l, nil
}

func (l *Limiter) Do(ctx context.Context, fn func(context.Context) error) error {
	number, err := l.start(ctx)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	err = fn(ctx)
	l.record(err, number)
	return err
}

func (l *Limiter) Rate() float64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.rate
}

func (l *Limiter) start(ctx context.Context) (number int, err error) {
	defer context.AfterFunc(ctx, l.wake)()
	l.mu.Lock()
	defer l.mu.Unlock()
	for ctx.Err() == nil {
		wait := time.Until(l.last.Add(gap(l.rate)))
		if wait <= 0 {
			l.last = time.Now()
			l.started++
			return l.started, nil
		}
		l.alarm.Reset(wait)
		l.cond.Wait()
	}
	return 0, ctx.Err()
}

func (l *Limiter) wake() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.cond.Broadcast()
}

func (l *Limiter) record(err error, number int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case errors.Is(err, ErrThrottled):
		l.streak = 0
		if number > l.startedAtCut {
			l.startedAtCut = l.started
			l.scale(0.5)
		}
	case err != nil:
		if l.streak = min(l.streak, 0) - 1; l.streak == -3 {
			l.scale(0.8)
		}
	default:
		if l.streak = max(l.streak, 0) + 1; l.streak == 10 {
			l.scale(1.1)
		}
	}
}

func (l *Limiter) scale(factor float64) {
	l.streak = 0
	l.rate = min(max(l.rate*factor, l.cfg.Min), l.cfg.Max)
}

func gap(perSecond float64) time.Duration {
	return time.Duration(float64(time.Second) / perSecond)
}
