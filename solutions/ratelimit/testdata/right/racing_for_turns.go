// All waiters race for the current turn, and a loser goes round its select until that picks the
// ready case that moves it on to the next turn.

package ratelimit

import (
	"context"
	"errors"
	"math"
	"sync"
	"time"
)

type turn struct {
	due   chan struct{} // closed when the turn may be taken
	spent chan struct{} // closed when it has been taken
}

func newTurn() *turn {
	return &turn{due: make(chan struct{}), spent: make(chan struct{})}
}

type Limiter struct {
	interval time.Duration

	mu   sync.RWMutex
	turn *turn
}

func New(perSecond float64) (*Limiter, error) {
	if !(perSecond > 0) || math.IsInf(perSecond, 0) {
		return nil, errors.New("perSecond must be finite and above zero")
	}
	t := newTurn()
	close(t.due)
	return &Limiter{interval: gap(perSecond), turn: t}, nil
}

func (l *Limiter) Wait(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	t := l.current()
	for {
		select {
		case <-t.due:
			if ctx.Err() == nil && l.take(t) {
				return nil
			}
		// One of the other two cases is ready now.
		case <-t.spent:
			t = l.current()
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (l *Limiter) current() *turn {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return l.turn
}

// take spends t and schedules the next turn, unless t is already spent.
func (l *Limiter) take(t *turn) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.turn != t {
		return false
	}
	next := newTurn()
	l.turn = next
	close(t.spent)
	time.AfterFunc(l.interval, func() { close(next.due) })
	return true
}

// gap returns the time between two turns, rounded up.
func gap(perSecond float64) time.Duration {
	return time.Duration(min(math.Ceil(1e9/perSecond), 1<<61))
}
