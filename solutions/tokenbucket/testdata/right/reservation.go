// Keeps one instant instead of a count, at a whole number of nanoseconds a token. Each
// waiter books its time on arrival. Only the last in line gets a refund; the tokens of any
// other cancelled waiter go unused.
// Choose: Book on arrival when a caller should know its wait at once, and cancelled tokens may go unused.

package tokenbucket

import (
	"container/list"
	"context"
	"errors"
	"math"
	"sync"
	"time"
)

type Bucket struct {
	capacity int
	perToken time.Duration

	mu      sync.Mutex
	emptyAt time.Time // when the balance was, or will be, zero
	line    list.List // for each waiter, emptyAt before it booked
}

func New(capacity int, perSecond float64) (*Bucket, error) {
	if capacity < 1 || !(perSecond > 0) || math.IsInf(perSecond, 1) {
		return nil, errors.New("capacity and rate must be finite and above zero")
	}
	perToken := time.Duration(math.Round(float64(time.Second) / perSecond))
	return &Bucket{capacity: capacity, perToken: perToken}, nil
}

func (b *Bucket) Wait(ctx context.Context, n int) error {
	if n < 1 || n > b.capacity {
		return errors.New("n must be between 1 and the capacity")
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	b.mu.Lock()
	due := b.due(n)
	if !due.After(time.Now()) {
		b.emptyAt = due
		b.mu.Unlock()
		return nil
	}
	place := b.line.PushBack(b.emptyAt)
	b.emptyAt = due
	b.mu.Unlock()

	err := sleep(ctx, time.Until(due))

	b.mu.Lock()
	defer b.mu.Unlock()
	if err != nil && place == b.line.Back() {
		b.emptyAt = place.Value.(time.Time)
	}
	b.line.Remove(place)
	return err
}

func (b *Bucket) Allow(n int) bool {
	if n < 1 || n > b.capacity {
		return false
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	due := b.due(n)
	if due.After(time.Now()) {
		return false
	}
	b.emptyAt = due
	return true
}

// due returns when n more tokens will exist.
func (b *Bucket) due(n int) time.Time {
	from := time.Now().Add(-time.Duration(b.capacity) * b.perToken)
	if b.emptyAt.After(from) {
		from = b.emptyAt
	}
	return from.Add(time.Duration(n) * b.perToken)
}

func sleep(ctx context.Context, d time.Duration) error {
	if err := ctx.Err(); err != nil || d <= 0 {
		return err
	}
	timer := time.NewTimer(d)
	defer timer.Stop()
	select {
	case <-timer.C:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
