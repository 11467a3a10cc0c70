// Waiters hold numbered tickets and sleep on a sync.Cond. Every change wakes them all, and
// only the lowest ticket may take tokens.
// Choose: Use tickets and a sync.Cond when few callers wait, and each should take its own tokens.

package tokenbucket

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync"
	"time"
)

type Bucket struct {
	capacity  int
	perSecond float64

	mu      sync.Mutex
	tokens  float64
	updated time.Time
	cond    *sync.Cond
	alarm   *time.Timer
	issued  int
	tickets []int
}

func New(capacity int, perSecond float64) (*Bucket, error) {
	if capacity < 1 || !(perSecond > 0) || math.IsInf(perSecond, 1) {
		return nil, errors.New("capacity and rate must be finite and above zero")
	}
	b := &Bucket{capacity: capacity, perSecond: perSecond, tokens: float64(capacity), updated: time.Now()}
	b.cond = sync.NewCond(&b.mu)
	b.alarm = time.AfterFunc(time.Hour, b.wake)
	b.alarm.Stop()
	return b, nil
}

func (b *Bucket) Wait(ctx context.Context, n int) error {
	if n < 1 || n > b.capacity {
		return errors.New("n must be between 1 and the capacity")
	}
	defer context.AfterFunc(ctx, b.wake)()
	b.mu.Lock()
	defer b.mu.Unlock()
	ticket := b.issued
	b.issued++
	b.tickets = append(b.tickets, ticket)
	defer func() {
		i := slices.Index(b.tickets, ticket)
		b.tickets = slices.Delete(b.tickets, i, i+1)
		b.cond.Broadcast()
	}()
	for ctx.Err() == nil {
		if b.tickets[0] == ticket {
			if b.take(n) {
				return nil
			}
			b.alarm.Reset(b.shortfall(n))
		}
		b.cond.Wait()
	}
	return ctx.Err()
}

func (b *Bucket) Allow(n int) bool {
	if n < 1 || n > b.capacity {
		return false
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	return len(b.tickets) == 0 && b.take(n)
}

func (b *Bucket) wake() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.cond.Broadcast()
}

func (b *Bucket) take(n int) bool {
	now := time.Now()
	b.tokens = min(b.tokens+now.Sub(b.updated).Seconds()*b.perSecond, float64(b.capacity))
	b.updated = now
	if b.tokens < float64(n) {
		return false
	}
	b.tokens -= float64(n)
	return true
}

func (b *Bucket) shortfall(n int) time.Duration {
	return time.Duration(math.Ceil((float64(n) - b.tokens) / b.perSecond * 1e9))
}
