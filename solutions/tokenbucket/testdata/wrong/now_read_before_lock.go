// It reads the clock before it takes the lock, so a caller that is held up turns the bucket back in time.
// Breaks: stalls

package tokenbucket

import (
	"container/list"
	"context"
	"fmt"
	"math"
	"sync"
	"time"
)

type Bucket struct {
	capacity  int
	perSecond float64

	mu      sync.Mutex
	tokens  float64     // fractional, so that no refill is lost
	updated time.Time   // when tokens was last right
	line    list.List   // of *waiter, oldest first
	timer   *time.Timer // fires when the first in line can be served
}

type waiter struct {
	ctx     context.Context
	tokens  float64
	granted chan struct{}
}

func New(capacity int, perSecond float64) (*Bucket, error) {
	if capacity < 1 {
		return nil, fmt.Errorf("tokenbucket: capacity is %d, want at least 1", capacity)
	}
	if perSecond <= 0 || math.IsNaN(perSecond) || math.IsInf(perSecond, 0) {
		return nil, fmt.Errorf("tokenbucket: rate is %v, want finite and above 0", perSecond)
	}
	return &Bucket{
		capacity:  capacity,
		perSecond: perSecond,
		tokens:    float64(capacity),
		updated:   time.Now(),
	}, nil
}

func (b *Bucket) Wait(ctx context.Context, n int) error {
	if n < 1 || n > b.capacity {
		return fmt.Errorf("tokenbucket: n is %d, want 1 to %d", n, b.capacity)
	}
	w := &waiter{ctx: ctx, tokens: float64(n), granted: make(chan struct{})}
	now := time.Now()
	b.mu.Lock()
	place := b.line.PushBack(w)
	b.serve(now)
	b.mu.Unlock()

	select {
	case <-w.granted:
		return nil
	case <-ctx.Done():
	}

	b.mu.Lock()
	defer b.mu.Unlock()
	select {
	case <-w.granted:
		return nil // The grant won a tie, and the tokens are already taken.
	default:
		b.line.Remove(place)
		b.serve(time.Now()) // The next in line may need fewer tokens.
		return ctx.Err()
	}
}

func (b *Bucket) Allow(n int) bool {
	now := time.Now()
	b.mu.Lock()
	defer b.mu.Unlock()
	b.serve(now)
	if n < 1 || b.line.Len() > 0 || b.tokens < float64(n) {
		return false
	}
	b.tokens -= float64(n)
	return true
}

func (b *Bucket) serve(now time.Time) {
	b.tokens = min(b.tokens+max(now.Sub(b.updated), 0).Seconds()*b.perSecond, float64(b.capacity))
	b.updated = now

	if b.timer != nil {
		b.timer.Stop()
	}
	for b.line.Len() > 0 {
		w := b.line.Front().Value.(*waiter)
		if w.ctx.Err() == nil {
			if w.tokens > b.tokens {
				b.serveAfter(w.tokens - b.tokens)
				return
			}
			b.tokens -= w.tokens
			close(w.granted)
		}
		b.line.Remove(b.line.Front())
	}
}

func (b *Bucket) serveAfter(missing float64) {
	wait := min(math.Ceil(missing/b.perSecond*float64(time.Second)), 1<<62)
	b.timer = time.AfterFunc(time.Duration(wait), func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.serve(time.Now())
	})
}
