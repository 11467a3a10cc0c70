// Clears the pending flag when fn ends, so a Call during the run sets no timer.
// Breaks: quiet

package debounce

import (
	"errors"
	"sync"
	"time"
)

type Debouncer[T any] struct {
	wait time.Duration
	fn   func(T)

	mu      sync.Mutex
	idle    sync.Cond
	timer   *time.Timer
	latest  T
	due     time.Time
	pending bool
	running int
	stopped bool
}

func New[T any](wait time.Duration, fn func(T)) (*Debouncer[T], error) {
	if wait <= 0 || fn == nil {
		return nil, errors.New("debounce: need a wait above 0 and a fn")
	}
	d := &Debouncer[T]{wait: wait, fn: fn}
	d.idle.L = &d.mu
	return d, nil
}

func (d *Debouncer[T]) Call(v T) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.stopped {
		return
	}
	d.latest, d.due = v, time.Now().Add(d.wait)
	if !d.pending {
		d.pending = true
		d.timer = time.AfterFunc(d.wait, d.fire)
	}
}

func (d *Debouncer[T]) fire() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.stopped {
		return
	}
	if left := time.Until(d.due); left > 0 {
		d.timer.Reset(left)
		return
	}
	v := d.latest
	d.running++
	d.mu.Unlock()
	d.fn(v)
	d.mu.Lock()
	d.pending = false
	d.running--
	d.idle.Broadcast()
}

func (d *Debouncer[T]) Stop() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.stopped = true
	for d.running > 0 {
		d.idle.Wait()
	}
}
