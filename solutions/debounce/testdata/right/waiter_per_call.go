// Each Call starts a goroutine that waits, and cancels the one before.
// Choose: Use this when calls are few and you want the least to reason about, at the price of a goroutine each.

package debounce

import (
	"context"
	"errors"
	"sync"
	"time"
)

type Debouncer[T any] struct {
	wait    time.Duration
	fn      func(T)
	waiters sync.WaitGroup

	mu      sync.Mutex
	cancel  context.CancelFunc // of the latest Call
	stopped bool
}

func New[T any](wait time.Duration, fn func(T)) (*Debouncer[T], error) {
	if wait <= 0 || fn == nil {
		return nil, errors.New("debounce: need a wait above 0 and a fn")
	}
	return &Debouncer[T]{wait: wait, fn: fn, cancel: func() {}}, nil
}

func (d *Debouncer[T]) Call(v T) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.stopped {
		return
	}
	d.cancel()
	ctx, cancel := context.WithCancel(context.Background())
	d.cancel = cancel
	// The goroutine is counted from the Call on, so Stop waits for it whichever case wins a tie.
	d.waiters.Go(func() {
		select {
		case <-time.After(d.wait):
			d.fn(v)
		case <-ctx.Done():
		}
	})
}

func (d *Debouncer[T]) Stop() {
	d.mu.Lock()
	d.stopped = true
	d.cancel()
	d.mu.Unlock()
	d.waiters.Wait()
}
