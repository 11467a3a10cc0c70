// An RWMutex guards the tokens and a line of waiters with pooled channels, which a timer and each
// waiter's context.AfterFunc move along.

package tokenbucket

import (
	"container/list"
	"context"
	"errors"
	"math"
	"sync"
	"time"
)

type waiter struct {
	ctx    context.Context
	n      int
	answer chan error // gets one value, as the waiter leaves the line
}

type Bucket struct {
	capacity int
	rate     float64
	answers  sync.Pool // of empty chan error

	mu     sync.RWMutex
	tokens float64 // as of stamp
	stamp  time.Time
	line   list.List // of *waiter
	timer  *time.Timer
}

func New(capacity int, perSecond float64) (*Bucket, error) {
	if capacity < 1 {
		return nil, errors.New("capacity must be at least 1")
	}
	if !(perSecond > 0) || math.IsInf(perSecond, 0) {
		return nil, errors.New("perSecond must be finite and above zero")
	}
	return &Bucket{capacity: capacity, rate: perSecond, tokens: float64(capacity), stamp: time.Now()}, nil
}

func (b *Bucket) Wait(ctx context.Context, n int) error {
	if n < 1 || n > b.capacity {
		return errors.New("n must be between 1 and the capacity")
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	answer, ok := b.answers.Get().(chan error)
	if !ok {
		answer = make(chan error, 1)
	}
	defer b.answers.Put(answer)
	w := &waiter{ctx: ctx, n: n, answer: answer}

	b.mu.Lock()
	place := b.line.PushBack(w)
	b.advance()
	b.mu.Unlock()

	stop := context.AfterFunc(ctx, func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		if w.answer != nil {
			b.dismiss(place, ctx.Err())
			b.advance()
		}
	})
	defer stop()
	return <-answer
}

func (b *Bucket) Allow(n int) bool {
	if n < 1 || n > b.capacity {
		return false
	}
	b.mu.RLock()
	short := b.delay(n) > 0
	b.mu.RUnlock()
	if short {
		return false
	}

	b.mu.Lock()
	defer b.mu.Unlock()
	b.advance()
	if b.line.Len() > 0 || b.delay(n) > 0 {
		return false
	}
	b.take(n)
	return true
}

// advance serves the line as far as it can, and sets the timer for the rest. The caller holds mu.
func (b *Bucket) advance() {
	if b.timer != nil {
		b.timer.Stop()
		b.timer = nil
	}
	for b.line.Len() > 0 {
		place := b.line.Front()
		w := place.Value.(*waiter)
		if err := w.ctx.Err(); err != nil {
			b.dismiss(place, err)
			continue
		}
		if d := b.delay(w.n); d > 0 {
			b.timer = time.AfterFunc(d, func() {
				b.mu.Lock()
				defer b.mu.Unlock()
				b.advance()
			})
			return
		}
		b.take(w.n)
		b.dismiss(place, nil)
	}
}

func (b *Bucket) dismiss(place *list.Element, err error) {
	w := b.line.Remove(place).(*waiter)
	w.answer <- err
	w.answer = nil
}

func (b *Bucket) level() float64 {
	return min(b.tokens+time.Since(b.stamp).Seconds()*b.rate, float64(b.capacity))
}

// delay returns the time until n tokens exist, to the nearest nanosecond.
func (b *Bucket) delay(n int) time.Duration {
	missing := max(float64(n)-b.level(), 0)
	return time.Duration(min(math.Round(missing/b.rate*1e9), 1<<61))
}

func (b *Bucket) take(n int) {
	b.tokens = b.level() - float64(n)
	b.stamp = time.Now()
}
