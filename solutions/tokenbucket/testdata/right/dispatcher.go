// A goroutine that lives only while callers wait grants them in order. Those behind a
// cancelled waiter move up at once, and the error wraps the context's cause.
// Choose: Use a dispatcher when you would rather read the granting as one loop than as timer callbacks.

package tokenbucket

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"time"
)

type Bucket struct {
	capacity  int
	perSecond float64
	changed   chan struct{}

	mu      sync.Mutex
	tokens  float64
	updated time.Time
	line    []*request
	running bool
}

type request struct {
	ctx     context.Context
	n       int
	granted chan struct{}
}

func New(capacity int, perSecond float64) (*Bucket, error) {
	if capacity < 1 || !(perSecond > 0) || math.IsInf(perSecond, 1) {
		return nil, errors.New("capacity and rate must be finite and above zero")
	}
	b := &Bucket{capacity: capacity, perSecond: perSecond, tokens: float64(capacity), updated: time.Now()}
	b.changed = make(chan struct{}, 1)
	return b, nil
}

func (b *Bucket) Wait(ctx context.Context, n int) error {
	if n < 1 || n > b.capacity {
		return errors.New("n must be between 1 and the capacity")
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	b.mu.Lock()
	if len(b.line) == 0 && b.take(n) {
		b.mu.Unlock()
		return nil
	}
	r := &request{ctx, n, make(chan struct{})}
	b.line = append(b.line, r)
	if !b.running {
		b.running = true
		go b.dispatch()
	}
	b.mu.Unlock()

	select {
	case <-r.granted:
		return nil
	case <-ctx.Done():
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	i := slices.Index(b.line, r)
	if i < 0 {
		return nil // granted as it was cancelled
	}
	b.line = slices.Delete(b.line, i, i+1)
	b.poke()
	return fmt.Errorf("gave up waiting: %w", context.Cause(ctx))
}

func (b *Bucket) Allow(n int) bool {
	if n < 1 || n > b.capacity {
		return false
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	return len(b.line) == 0 && b.take(n)
}

func (b *Bucket) poke() {
	select {
	case b.changed <- struct{}{}:
	default:
	}
}

func (b *Bucket) dispatch() {
	for {
		wait, more := b.grantDue()
		if !more {
			return
		}
		select {
		case <-time.After(wait):
		case <-b.changed:
		}
	}
}

func (b *Bucket) grantDue() (wait time.Duration, more bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for len(b.line) > 0 {
		head := b.line[0]
		if head.ctx.Err() != nil {
			return time.Hour, true // it is about to leave, and will poke
		}
		if !b.take(head.n) {
			return b.shortfall(head.n), true
		}
		close(head.granted)
		b.line = b.line[1:]
	}
	b.running = false
	return 0, false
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
