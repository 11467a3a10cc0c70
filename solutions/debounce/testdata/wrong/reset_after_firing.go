// Breaks: latest
// Call resets a timer that may have fired already, and the callback reads the newest value. With a Call exactly when
// a run falls due, fn can get the new value at once and again after wait.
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
	timer   *time.Timer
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
	d.latest = v
	if d.timer == nil {
		d.timer = time.AfterFunc(d.wait, d.fire)
	} else {
		d.timer.Reset(d.wait)
	}
}

func (d *Debouncer[T]) fire() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.stopped {
		return
	}
	v := d.latest
	d.running++
	d.mu.Unlock()
	d.fn(v)
	d.mu.Lock()
	d.running--
	d.idle.Broadcast()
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
