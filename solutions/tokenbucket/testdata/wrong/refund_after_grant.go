// The deferred refund asks whether the context is cancelled, not whether Wait failed. A caller
// cancelled just after its timer fired is granted its tokens and hands them back too.
// Breaks: rate

package tokenbucket

import (
	"context"
	"errors"
	"math"
	"sync"
	"time"
)

type Bucket struct {
	capacity int
	rate     float64

	mu     sync.Mutex
	tokens float64 // below zero while callers wait
	stamp  time.Time
	tail   int // the ticket of the last reservation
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
	b.mu.Lock()
	ticket, delay := b.reserve(n)
	b.mu.Unlock()
	if delay == 0 {
		return nil
	}
	defer func() {
		if ctx.Err() != nil {
			b.refund(ticket, n)
		}
	}()
	return sleep(ctx, delay)
}

func (b *Bucket) Allow(n int) bool {
	if n < 1 || n > b.capacity {
		return false
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.take(n)
}

// take takes n tokens if they exist. The caller holds mu.
func (b *Bucket) take(n int) bool {
	b.refill()
	if b.tokens < float64(n) {
		return false
	}
	b.tokens -= float64(n)
	b.tail++
	return true
}

// reserve takes n tokens on credit, and says how long they take to come.
func (b *Bucket) reserve(n int) (ticket int, delay time.Duration) {
	b.refill()
	b.tokens -= float64(n)
	b.tail++
	if b.tokens < 0 {
		delay = time.Duration(min(math.Ceil(-b.tokens/b.rate*1e9), 1<<61))
	}
	return b.tail, delay
}

// refund undoes a reservation, unless later ones are built on it.
func (b *Bucket) refund(ticket, n int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if ticket == b.tail {
		b.tail--
		b.refill()
		b.tokens = min(b.tokens+float64(n), float64(b.capacity))
	}
}

func (b *Bucket) refill() {
	now := time.Now()
	b.tokens = min(b.tokens+now.Sub(b.stamp).Seconds()*b.rate, float64(b.capacity))
	b.stamp = now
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
