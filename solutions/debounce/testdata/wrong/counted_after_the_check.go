// Breaks: stop
// The callback checks for Stop under one hold of the lock and counts itself as running under another. A Stop in the
// instant that a run falls due can return in between, and fn then starts.
package debounce

import (
	"errors"
	"sync"
	"time"
)

// Debouncer runs a function once its calls have gone quiet.
type Debouncer[T any] struct {
	wait time.Duration
	fn   func(T)

	mu      sync.Mutex
	idle    sync.Cond
	timer   *time.Timer // Non-nil while a run is pending.
	due     time.Time
	latest  T
	running int
	stopped bool
}

// New returns a debouncer that runs fn after wait of quiet.
func New[T any](wait time.Duration, fn func(T)) (*Debouncer[T], error) {
	if fn == nil || wait <= 0 {
		return nil, errors.New("debounce: need a function and a positive wait")
	}
	d := &Debouncer[T]{wait: wait, fn: fn}
	d.idle.L = &d.mu
	return d, nil
}

// Call schedules a run with v in place of any pending one.
func (d *Debouncer[T]) Call(v T) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.stopped {
		return
	}
	d.latest, d.due = v, time.Now().Add(d.wait)
	if d.timer == nil {
		d.timer = time.AfterFunc(d.wait, d.fire)
	}
}

func (d *Debouncer[T]) fire() {
	v, ok := d.take()
	if !ok {
		return
	}
	d.track(1)
	defer d.track(-1)
	d.fn(v)
}

func (d *Debouncer[T]) track(delta int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.running += delta
	d.idle.Broadcast()
}

func (d *Debouncer[T]) take() (v T, ok bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.stopped {
		return v, false
	}
	if left := time.Until(d.due); left > 0 {
		d.timer.Reset(left)
		return v, false
	}
	d.timer = nil
	return d.latest, true
}

// Stop drops a pending run and waits for a running one.
func (d *Debouncer[T]) Stop() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.stopped = true
	if d.timer != nil {
		d.timer.Stop()
	}
	for d.running > 0 {
		d.idle.Wait()
	}
}
