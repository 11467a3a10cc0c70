// Breaks: quiet
// The callback clears the timer field, which may by then hold a newer timer. Call at 0, wait and 1.5 times wait: the
// third Call cannot stop the second timer, and fn runs at 2 times wait.
package debounce

import (
	"errors"
	"sync"
	"time"
)

// Debouncer runs a function once its calls have gone quiet.
type Debouncer[T any] struct {
	wait    time.Duration
	fn      func(T)
	running sync.WaitGroup

	mu      sync.Mutex
	timer   *time.Timer
	stopped bool
}

// New returns a debouncer that runs fn after wait of quiet.
func New[T any](wait time.Duration, fn func(T)) (*Debouncer[T], error) {
	if fn == nil || wait <= 0 {
		return nil, errors.New("debounce: need a function and a positive wait")
	}
	return &Debouncer[T]{wait: wait, fn: fn}, nil
}

// Call schedules a run with v in place of any pending one.
func (d *Debouncer[T]) Call(v T) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.stopped {
		return
	}
	if d.timer != nil {
		d.timer.Stop()
	}
	d.timer = time.AfterFunc(d.wait, func() { d.fire(v) })
}

func (d *Debouncer[T]) fire(v T) {
	d.mu.Lock()
	if d.stopped {
		d.mu.Unlock()
		return
	}
	d.timer = nil
	d.running.Add(1)
	d.mu.Unlock()
	defer d.running.Done()
	d.fn(v)
}

// Stop drops a pending run and waits for a running one.
func (d *Debouncer[T]) Stop() {
	d.mu.Lock()
	d.stopped = true
	if d.timer != nil {
		d.timer.Stop()
	}
	d.mu.Unlock()
	d.running.Wait()
}
